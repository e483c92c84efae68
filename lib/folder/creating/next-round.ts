import { sha256 } from "../../contract/digest.ts";
import { TiebreakError } from "../../contract/error.ts";
import { textIn } from "../../contract/verdict.ts";
import type { Batch } from "../batch/batch.ts";
import { newSinceSignoff } from "../batch/newcomers.ts";
import { completeJudgement } from "../records/judgement-file.ts";
import type { Writer } from "../records/writer.ts";
import { candidatesSince, lastSendBack } from "../snapshot/round.ts";

export interface Reopened {
  round: number;
  /** The files that joined the batch. */
  joined: string[];
}

interface Reopening {
  by: string;
  reason?: string;
  automatic?: boolean;
}

/** Whether a batch that was sent back has a new candidate, and so no longer waits. */
export async function isNextRoundDue(batch: Batch): Promise<boolean> {
  const { signoff } = batch.journal;
  if (signoff?.result !== "sent back") return false;
  return candidatesSince(signoff, (await batch.snapshot()).candidates.values()).length > 0;
}

/**
 * Starts the next round, and lets the new files of the folder join. A round that opens by itself leaves those loose,
 * since they may be half copied; asking for it afterwards lets them join. Call it in a write, and write the verdict after.
 */
export async function startNextRound(
  batch: Batch,
  writer: Writer,
  { by, reason, automatic }: Reopening,
): Promise<Reopened> {
  const { signoff, history } = batch.journal;
  const last = history.at(-1);
  const hasOpenedItself = last?.type === "reopen" && last.automatic === true;
  if (!signoff && !hasOpenedItself)
    throw new TiebreakError("conflict", "not-signed-off", "this batch is not signed off");
  await batch.images.survey();
  const { subject, stored, candidates } = await batch.snapshot();
  const sentBack = hasOpenedItself && lastSendBack(batch.journal);
  const arrived = sentBack ? candidatesSince(sentBack, candidates.values()) : [];
  const joining = automatic ? [] : await newSinceSignoff(batch);
  const opening = { by, round: batch.journal.round + 1, subject, brief: sha256(textIn(stored.brief)) };
  await writer.appendJournal([
    ...(signoff ? [{ type: "reopen" as const, ...opening, reason: reason || undefined, automatic }] : []),
    ...joining.map(({ file, sha256 }) => ({ type: "image-joined" as const, by, file, sha256 })),
  ]);
  await completeJudgement(batch);
  return { round: batch.journal.round, joined: [...arrived, ...joining].map(({ file }) => file) };
}
