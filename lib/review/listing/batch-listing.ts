import path from "node:path";
import { errorMessage } from "../../contract/error.ts";
import { isObject, textIn, type JsonObject } from "../../contract/verdict.ts";
import { isWritable } from "../../folder/disk/work-files.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import { viewSignoff } from "../../folder/snapshot/signoff-view.ts";
import { openQuestionCount } from "../../triage/stop-signal.ts";
import type { Context } from "../context.ts";
import { currentProgress } from "../goal/goal-progress.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imageUrl } from "../urls.ts";

const THUMBNAILS = 4;

export function brokenListing(batch: Pick<ServedBatch, "id" | "name" | "workDir">, cause: unknown): BatchListing {
  return {
    id: batch.id,
    name: batch.name,
    work: path.basename(batch.workDir),
    status: "draft",
    state: "broken",
    open: 0,
    openPairs: 0,
    openCycles: 0,
    settled: false,
    kind: "",
    brief: "",
    created: "",
    images: 0,
    thumbnails: [],
    judgeFinished: false,
    judgeAtWork: false,
    readOnly: false,
    signoff: null,
    warnings: 0,
    error: errorMessage(cause),
  };
}

/**
 * A batch that people rank alone is a draft too, and so is one made from imported looks. The verdict that Tiebreak
 * starts for those names no brief and no model, and their pairs have no composites.
 */
function hasJudge({ ledger, records }: ServedBatch, verdict: JsonObject): boolean {
  if (ledger.summary || textIn(verdict.kind, "pairwise") !== "pairwise") return true;
  if (records.looks === 0) return false;
  if (verdict.brief || (isObject(verdict.judge) && verdict.judge.model)) return true;
  return [...ledger.pairs.values()].some((pair) => pair.images !== undefined);
}

export async function listingOf(context: Context, batch: ServedBatch): Promise<BatchListing> {
  const [snapshot, progress] = await Promise.all([batch.snapshot(), currentProgress(context, batch)]);
  const { stored, images, missing } = snapshot;
  const { openPairs, openCycles } = progress;
  const settled = progress.met !== null;
  const signoff = viewSignoff(snapshot);
  return {
    id: batch.id,
    name: batch.name,
    work: path.basename(batch.workDir),
    status: batch.reviewed ? (signoff?.stale === false ? "final" : "draft") : textIn(stored.status, "draft"),
    state: signoff ? (signoff.stale ? "stale" : "signed-off") : settled ? "ready" : "open",
    open: openQuestionCount(progress),
    openPairs,
    openCycles,
    settled,
    kind: textIn(stored.kind, "pairwise"),
    brief: textIn(stored.brief),
    created: textIn(stored.created),
    images: images.length + missing.length,
    thumbnails: images.slice(0, THUMBNAILS).map(({ sha256 }) => imageUrl(batch.id, sha256)),
    judgeFinished: judgeFinished(stored),
    judgeAtWork: !judgeFinished(stored) && batch.journal.history.length === 0 && hasJudge(batch, stored),
    readOnly: !isWritable(batch.workDir),
    signoff,
    warnings: snapshot.warnings.length,
    error: null,
  };
}
