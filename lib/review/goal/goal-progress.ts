import type { GoalProgress } from "../../triage/stop-signal.ts";
import type { Context, ServedBatch } from "../context.ts";
import { currentPlan, type RecentPlan } from "./planner.ts";
import { progressIn } from "./settlement.ts";

/** For a deal, which does not wait for a large batch's plan. Nothing is settled but by the current games. */
export function recentProgress(plan: RecentPlan): GoalProgress {
  return plan.pending ? { ...progressIn(plan), met: null, deadHeat: false, pending: true } : progressIn(plan);
}

export async function currentProgress(context: Context, batch: ServedBatch): Promise<GoalProgress> {
  return progressIn(await currentPlan(context, batch));
}
