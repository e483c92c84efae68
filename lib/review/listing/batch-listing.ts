import path from "node:path";
import { errorMessage } from "../../contract/error.ts";
import { textIn } from "../../contract/verdict.ts";
import { isMarkedArchived } from "../../folder/disk/archive-mark.ts";
import { wasReceived } from "../../folder/disk/received.ts";
import { isWritable } from "../../folder/disk/work-files.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import { viewSignoff } from "../../folder/snapshot/signoff-view.ts";
import { isJudgeAtWork } from "../../standing/judge-at-work.ts";
import { progressIn } from "../../standing/settlement.ts";
import { ARCHIVED_STANDING, blindStanding, UNREADABLE } from "../../standing/stage.ts";
import { openQuestionCount } from "../../triage/stop-signal.ts";
import type { Context } from "../context.ts";
import { currentStanding } from "../goal/current-standing.ts";
import type { BatchListing } from "../listing-entry.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imageUrl } from "../urls.ts";
import { lostRulingsEntry } from "./lost-rulings-entry.ts";

const THUMBNAILS = 4;

export function brokenListing(batch: Pick<ServedBatch, "id" | "name" | "workDir">, cause: unknown): BatchListing {
  return {
    id: batch.id,
    name: batch.name,
    work: path.basename(batch.workDir),
    status: "draft",
    state: "broken",
    ...UNREADABLE,
    open: 0,
    openPairs: 0,
    openCycles: 0,
    settled: false,
    kind: "",
    brief: "",
    created: "",
    images: 0,
    round: 1,
    thumbnails: [],
    judgeFinished: false,
    judgeAtWork: false,
    readOnly: false,
    received: false,
    signoff: null,
    warnings: 0,
    lostRulings: 0,
    error: errorMessage(cause),
  };
}

/** A batch that cannot be read can still be archived or deleted. */
export function unreadableListing(batch: Pick<ServedBatch, "id" | "name" | "workDir">, cause: unknown): BatchListing {
  const { workDir } = batch;
  return {
    ...brokenListing(batch, cause),
    ...(isMarkedArchived(workDir) && ARCHIVED_STANDING),
    received: wasReceived(workDir),
  };
}

export async function listingOf(context: Context, batch: ServedBatch): Promise<BatchListing> {
  const { snapshot, plan, standing } = await currentStanding(context, batch);
  const progress = progressIn(plan);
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
    ...blindStanding(standing),
    open: openQuestionCount(progress),
    openPairs,
    openCycles,
    settled,
    kind: textIn(stored.kind, "pairwise"),
    brief: textIn(stored.brief),
    created: textIn(stored.created),
    images: images.length + missing.length,
    round: snapshot.journal.round,
    thumbnails: images.slice(0, THUMBNAILS).map(({ sha256 }) => imageUrl(batch.id, sha256)),
    judgeFinished: judgeFinished(stored),
    judgeAtWork: isJudgeAtWork(snapshot),
    readOnly: !isWritable(batch.workDir),
    received: wasReceived(batch.workDir),
    signoff,
    warnings: snapshot.warnings.length,
    ...lostRulingsEntry(batch),
    error: null,
  };
}
