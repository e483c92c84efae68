import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { gameCount } from "../../ranking/summary.ts";
import type { BatchPlan } from "../../standing/batch-plan.ts";
import { settlementIn, type HeadToHead } from "../../standing/settlement.ts";
import { standingOf, type Standing } from "../../standing/standing.ts";
import { openQuestionCount, stopSignal, type GoalProgress } from "../../triage/stop-signal.ts";

/** A settlement as a lead or a script reads it, with paths relative to the folder. */
export interface GoalView extends GoalProgress, Standing {
  settled: boolean;
  signal: string;
  open: number;
  kept: number | null;
  top: string[];
  level: string[];
  uncompared: string[];
  headToHead: { files: string[]; result: HeadToHead["result"] }[];
  /** How many pairs the batch has. With none, people can rank it alone. */
  pairs: number;
}

export function viewGoal(batch: Batch, snapshot: Snapshot, plan: BatchPlan): GoalView {
  const { top, level, headToHead, ...progress } = settlementIn(batch, plan);
  const standing = standingOf(snapshot, plan);
  const fileOf = (image: ImageRef): string => snapshot.locations.fileOf(image);
  // With no pair to ask about, the plan has nothing left to do, but that settles nothing.
  const isLeftOut = progress.met !== null && standing.blockers.some(({ code }) => code === "not-compared");
  return {
    ...progress,
    ...standing,
    settled: progress.met !== null,
    signal: isLeftOut ? standing.headline.replace(/\.$/, "") : stopSignal(progress),
    open: openQuestionCount(progress),
    uncompared: plan.uncompared.map(fileOf),
    top: top.map(fileOf),
    level: level.map(fileOf),
    headToHead: headToHead.map(({ images, result }) => ({ files: images.map(fileOf), result })),
    pairs: batch.ledger.summary ? gameCount(batch.ledger.summary) : batch.ledger.pairs.size,
  };
}
