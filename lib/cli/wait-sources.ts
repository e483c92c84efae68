import { outcomeSchema } from "../api/schemas/signoff.ts";
import { isTiebreakError } from "../contract/error.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { openAlone } from "../folder/batch/open-alone.ts";
import { isVerdictCurrent } from "../folder/batch/update-verdict.ts";
import { isLocked } from "../folder/disk/lock.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { outcomeOf, type Outcome } from "../folder/snapshot/signoff-view.ts";
import type { Server } from "./server.ts";

/** One look at a batch: its outcome, or null while no sign-off holds. */
export type Source = (signal: AbortSignal) => Promise<Outcome | null>;

/** A server that is restarting, or a verdict.json that a judge is halfway through writing. */
export function isPassing(error: unknown): boolean {
  return isTiebreakError(error) && (error.kind === "unavailable" || error.kind === "unreadable");
}

export function folderSource(dir: string): Source {
  const workDir = workFolderOf(dir);
  let batch: Batch | undefined;
  let stamp = "";
  return async () => {
    // The items say where images may be, so another verdict.json means another opening.
    if (!batch || batch.verdictFile.stamp !== stamp) batch = await openAlone(workDir);
    stamp = batch.verdictFile.stamp;
    await batch.catchUp();
    if (!batch.journal.signoff) return null;
    const snapshot = await batch.snapshot();
    // A sign-off reaches review.jsonl first, and a pipeline will read verdict.json next.
    if (!isVerdictCurrent(snapshot) && (await isLocked(workDir))) return null;
    return outcomeOf(snapshot);
  };
}

export function serverSource(server: Server, id: string): Source {
  return async (signal) => (await server.ask(outcomeSchema, `/batches/${id}/outcome`, { signal })).outcome;
}
