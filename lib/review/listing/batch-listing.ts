import path from "node:path";
import { errorMessage } from "../../contract/error.ts";
import { textIn } from "../../contract/verdict.ts";
import { judgeFinished } from "../../folder/review-key.ts";
import { viewSignoff, type SignoffView } from "../../folder/signoff-view.ts";
import { snapshotOf } from "../../folder/snapshot.ts";
import { isWritable } from "../../folder/work-files.ts";
import { openQuestionCount } from "../../triage/stop-signal.ts";
import type { Context, ServedBatch } from "../context.ts";
import { currentProgress } from "../goal/goal-progress.ts";
import { imageUrl } from "../urls.ts";

const THUMBNAILS = 4;

/** A batch as the list shows it. It follows from the folder alone, so it can be kept until the folder changes. */
export interface BatchListing {
  id: string;
  name: string;
  work: string;
  status: string;
  state: "open" | "ready" | "signed-off" | "stale" | "broken";
  open: number;
  openPairs: number;
  openCycles: number;
  settled: boolean;
  kind: string;
  brief: string;
  created: string;
  images: number;
  thumbnails: string[];
  judgeFinished: boolean;
  judgeAtWork: boolean;
  readOnly: boolean;
  signoff: SignoffView | null;
  warnings: number;
  error: string | null;
}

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

export async function listingOf(context: Context, batch: ServedBatch): Promise<BatchListing> {
  const [snapshot, progress] = await Promise.all([snapshotOf(batch), currentProgress(context, batch)]);
  const { stored, images, missing } = snapshot;
  const { openPairs, openCycles } = progress;
  const settled = progress.met !== null;
  const signoff = viewSignoff(snapshot);
  const kind = textIn(stored.kind, "pairwise");
  // A batch that people rank alone is a draft too.
  const hasJudge = batch.records.looks > 0 || Boolean(batch.ledger.summary) || kind !== "pairwise";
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
    kind,
    brief: textIn(stored.brief),
    created: textIn(stored.created),
    images: images.length + missing.length,
    thumbnails: images.slice(0, THUMBNAILS).map(({ sha256 }) => imageUrl(batch.id, sha256)),
    judgeFinished: judgeFinished(stored),
    judgeAtWork: hasJudge && !judgeFinished(stored) && batch.journal.history.length === 0,
    readOnly: !isWritable(batch.workDir),
    signoff,
    warnings: snapshot.warnings.length,
    error: null,
  };
}
