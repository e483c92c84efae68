import type { Actor } from "../accounts/actor.ts";
import { sha256 } from "../contract/digest.ts";
import { TiebreakError } from "../contract/error.ts";
import type { ImageRef } from "../contract/rows.ts";
import { restateMatches } from "../folder/restate-matches.ts";
import { writeVerdict } from "../folder/save-verdict.ts";
import { snapshotOf, type Snapshot } from "../folder/snapshot.ts";
import type { Restatement } from "../ranking/restate.ts";
import { leadersOf } from "../ranking/standings.ts";
import { viewSignoff, type SignoffView } from "./batch-summary.ts";
import type { Context, ServedBatch } from "./context.ts";
import { blockersOf, type Blocker } from "./gate.ts";
import { countOpen } from "./questions.ts";
import { isSettled, settlementOf } from "./settled.ts";
import { applyDirty } from "./write-rulings.ts";

export interface SignoffRequest {
  subject: string;
  chosen?: string[];
  acceptOpen?: boolean;
}

export interface SignedOff {
  signoff: SignoffView;
  restated: number;
  notes: string[];
}

const CHANGED: Blocker = { code: "subject-changed", message: "the batch has changed since you looked; look again" };

function refusal(reasons: Blocker[]): TiebreakError {
  return new TiebreakError("conflict", "signoff-refused", reasons.map(({ message }) => message).join("; "), {
    reasons,
  });
}

function chosenImages({ images, ranked, locations }: Snapshot, files: string[] | undefined): ImageRef[] {
  const byName = new Map(images.map((image) => [image.file.normalize(), image]));
  const chosen = files?.length
    ? [...new Set(files.map((file) => file.normalize()))].map((file) => {
        const image = byName.get(file);
        if (!image) throw new TiebreakError("invalid", "unknown-image", `chosen: this batch has no image ${file}`);
        return image;
      })
    : leadersOf(ranked.standings).map((image) => ranked.images[image]!);
  return chosen.map((image) => ({ file: locations.fileOf(image), sha256: image.sha256 }));
}

async function reasonsToRefuse(
  context: Context,
  batch: ServedBatch,
  snapshot: Snapshot,
  request: SignoffRequest,
): Promise<Blocker[]> {
  const { signoff } = snapshot;
  const { openPairs, openCycles } = countOpen(batch);
  const isOpen = !request.acceptOpen && !(await isSettled(context, batch));
  return [
    ...(signoff?.stale === false ? [{ code: "signed-off", message: "this batch is signed off already" }] : []),
    ...(request.subject === snapshot.subject ? [] : [CHANGED]),
    ...blockersOf(snapshot),
    ...(isOpen
      ? [{ code: "open", message: `still open: ${openPairs} of the pairs, ${openCycles} of the cycles` }]
      : []),
  ];
}

function notesOn({ unstatable }: Restatement, { locations, batch }: Snapshot): string[] {
  const waiting = unstatable.map(({ a, b }) => {
    const pair = `${locations.fileOf(a)} and ${locations.fileOf(b)}`;
    return `A withdrawn ruling left ${pair} waiting, but the judge's own tool will count a game between them.`;
  });
  const retired = batch.journal.retired.size > 0 ? ["The judge's own tool will still rank the retired images."] : [];
  return [...waiting, ...retired];
}

/** Closes the exact state of the batch that the lead saw, and makes verdict.json final. */
export async function signOff(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  request: SignoffRequest,
): Promise<SignedOff> {
  await batch.catchUp({ afresh: true });
  await batch.images.hashAfresh();
  return batch.write(async (writer) => {
    await applyDirty(context, batch, writer);
    const seen = await snapshotOf(batch);
    const reasons = await reasonsToRefuse(context, batch, seen, request);
    if (reasons.length > 0) throw refusal(reasons);
    const chosen = chosenImages(seen, request.chosen);

    const restatement = await restateMatches(batch);
    const { subject } = await snapshotOf(batch);
    if (subject !== seen.subject) throw refusal([CHANGED]);
    const { openPairs: pairs, openCycles: cycles } = countOpen(batch);
    const { goal, met } = await settlementOf(context, batch);
    await writer.appendJournal([
      {
        type: "signoff",
        by: actor.name,
        result: "accepted",
        subject,
        chosen,
        open: { pairs, cycles },
        automatic: false,
        round: batch.journal.round,
        parts: {},
        goal,
        met,
        assessments: 0,
      },
    ]);
    context.batches.changed(batch);
    const signed = await snapshotOf(batch);
    await writeVerdict(signed);
    return {
      signoff: viewSignoff(signed)!,
      restated: restatement.rows.length / 2,
      notes: notesOn(restatement, signed),
    };
  });
}

/** Lets a signed-off batch take votes again. */
export function reopen(context: Context, actor: Actor, batch: ServedBatch): Promise<void> {
  return batch.write(async (writer) => {
    if (!batch.journal.signoff) throw new TiebreakError("conflict", "not-signed-off", "this batch is not signed off");
    const { subject, subjectParts } = await snapshotOf(batch);
    const round = batch.journal.round + 1;
    await writer.appendJournal([{ type: "reopen", by: actor.name, round, subject, brief: sha256(subjectParts.brief) }]);
    context.batches.changed(batch);
    await applyDirty(context, batch, writer);
    await writeVerdict(await snapshotOf(batch));
  });
}
