import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { gameCount } from "../../ranking/summary.ts";
import type { HeadToHead, Settlement } from "../../standing/settlement.ts";
import { openQuestionCount, stopSignal, type GoalProgress } from "../../triage/stop-signal.ts";

/** A settlement as a lead or a script reads it, with paths relative to the folder. */
export interface GoalView extends GoalProgress {
  settled: boolean;
  signal: string;
  open: number;
  kept: number | null;
  top: string[];
  level: string[];
  headToHead: { files: string[]; result: HeadToHead["result"] }[];
  /** How many pairs the batch has. With none, people can rank it alone. */
  pairs: number;
}

export async function viewGoal(batch: Batch, { top, level, headToHead, ...progress }: Settlement): Promise<GoalView> {
  const locations = await batch.images.recent();
  const fileOf = (image: ImageRef): string => locations.fileOf(image);
  return {
    ...progress,
    settled: progress.met !== null,
    signal: stopSignal(progress),
    open: openQuestionCount(progress),
    top: top.map(fileOf),
    level: level.map(fileOf),
    headToHead: headToHead.map(({ images, result }) => ({ files: images.map(fileOf), result })),
    pairs: batch.ledger.summary ? gameCount(batch.ledger.summary) : batch.ledger.pairs.size,
  };
}
