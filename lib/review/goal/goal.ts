import { DEFAULT_GOAL, goalSchema, type Goal } from "../../contract/goal.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { recordedGoal } from "../../standing/batch-plan.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import type { Setting } from "../settings.ts";

/** The default of a server or a folder. A batch's own goal is in its review.jsonl. */
export const GOAL: Setting<Goal> = { name: "goal", schema: goalSchema, initial: DEFAULT_GOAL };

/** The goal that a lead gave this very batch. */
export function ownGoal({ journal }: Batch): Goal | null {
  return journal.goal && !journal.goal.inherited ? journal.goal.goal : null;
}

/** The batch's own goal, else the nearest default, else what an earlier default left in the folder. */
export async function goalOf(context: Context, batch: ServedBatch): Promise<Goal> {
  const recorded = recordedGoal(batch);
  // No default moves the goal of a batch that is signed off.
  if (ownGoal(batch) || batch.journal.signoff) return recorded;
  // What is read is remembered for a moment, so the folder's goal, which may change meanwhile, stays out of it.
  return (await context.settings.read<Goal | null>({ ...GOAL, initial: null }, batch)) ?? recorded;
}
