import { outcomeSchema } from "../api/schemas/signoff.ts";
import { errorMessage, isTiebreakError, TiebreakError } from "../contract/error.ts";
import { isObject, textIn } from "../contract/verdict.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { openAlone } from "../folder/batch/open-alone.ts";
import { isLocked } from "../folder/disk/lock.ts";
import { isVerdictCurrent } from "../folder/results/save-verdict.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { outcomeOf, type Outcome } from "../folder/snapshot/signoff-view.ts";

/** One look at a batch: its outcome, or null while no sign-off holds. */
export type Source = (signal: AbortSignal) => Promise<Outcome | null>;

const BATCH_PATH = /^(.*?)(?:\/api\/v1)?\/batches\/([\w-]+)/;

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

function outcomeUrl(address: string): string {
  const url = URL.parse(address);
  const [, base, id] = BATCH_PATH.exec(url?.pathname ?? "") ?? [];
  if (!url || !id) {
    throw new TiebreakError(
      "invalid",
      "invalid",
      `${address} is not a batch's address, such as http://127.0.0.1:4180/batches/ID`,
    );
  }
  return `${url.origin}${base}/api/v1/batches/${id}/outcome`;
}

/** Takes the address of any of a batch's pages, or of its API. */
export function urlSource(address: string, token?: string): Source {
  const url = outcomeUrl(address);
  const headers = new Headers(token ? { Authorization: `Bearer ${token.trim()}` } : {});
  return async (signal) => {
    const response = await fetch(url, { headers, signal }).catch((error: Error) => {
      throw new TiebreakError(
        "unavailable",
        "unreachable",
        `${url} cannot be reached (${errorMessage(error.cause ?? error)})`,
      );
    });
    const body: unknown = await response.json().catch(() => null);
    const answer = outcomeSchema.safeParse(body);
    if (answer.success) return answer.data.outcome;
    const { status } = response;
    const said =
      isObject(body) && isObject(body.error) ? textIn(body.error.message) : "that is no answer of Tiebreak's";
    const hint = status === 401 ? "; give a lead's token with --token or TIEBREAK_TOKEN" : "";
    const kind = status >= 500 || status === 422 || status === 429 ? "unavailable" : "invalid";
    throw new TiebreakError(kind, "refused", `the server answered ${status}: ${said}${hint}`);
  };
}
