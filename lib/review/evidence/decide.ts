import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { UnsignedEntry } from "../../contract/journal/journal-entries.ts";
import { VERDICT } from "../../folder/disk/work-files.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { requireCandidate, whyUnshowable } from "./candidates.ts";

/** Checks what a person wants against the batch as it is under the lock, and gives the entry that records it. */
type Proposal = (snapshot: Snapshot) => UnsignedEntry | Promise<UnsignedEntry>;

export function invalid(message: string): TiebreakError {
  return new TiebreakError("invalid", "invalid", message);
}

function assertHasLists({ stored }: Snapshot): void {
  const faulty = ["items", "fit", "fixes"].find((key) => !Array.isArray(stored[key] ?? (key !== "items" && [])));
  if (faulty) throw new TiebreakError("unreadable", "verdict-unreadable", `${VERDICT}: ${faulty} must be a list`);
}

/** Returns once the decision is synced in review.jsonl, and is in verdict.json. */
export function decide(context: Context, actor: Actor, batch: ServedBatch, propose: Proposal): Promise<{ ok: true }> {
  return batch.commit(actor, async (writer) => {
    batch.assertTakesDecisions();
    const snapshot = await batch.snapshot();
    assertHasLists(snapshot);
    await writer.appendJournal([{ ...(await propose(snapshot)), by: actor.name }]);
    await writeVerdict(batch);
    return { ok: true };
  });
}

/** The same for a judgement of one image. An image that cannot be shown is the tool's failure, and takes none. */
export async function judgeImage(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sha256: string,
  propose: (image: Candidate, snapshot: Snapshot) => ReturnType<Proposal>,
): Promise<{ ok: true }> {
  requireCandidate(await batch.snapshot(), sha256);
  const cause = await whyUnshowable(context, batch, sha256);
  if (cause)
    throw new TiebreakError("conflict", "image-unshowable", `an image that cannot be shown cannot be judged: ${cause}`);
  return decide(context, actor, batch, (snapshot) => propose(requireCandidate(snapshot, sha256), snapshot));
}

/** Takes a judgement of an image back, which can be done even if the image can no longer be shown. */
export function withdraw(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  entry: Extract<UnsignedEntry, { image: string }>,
): Promise<{ ok: true }> {
  return decide(context, actor, batch, (snapshot) => {
    requireCandidate(snapshot, entry.image);
    return entry;
  });
}
