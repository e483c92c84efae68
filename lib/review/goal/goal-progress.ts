import type { BatchPlan } from "../../standing/batch-plan.ts";
import { progressIn, settlementIn, type Settlement } from "../../standing/settlement.ts";
import type { GoalProgress } from "../../triage/stop-signal.ts";
import type { Context } from "../context.ts";
import type { RecentPlan } from "../planner.ts";
import type { ServedBatch } from "../served-batch.ts";
import { goalOf } from "./goal.ts";

/** For a deal, which does not wait for a large batch's plan. Nothing is settled but by the current games. */
export function recentProgress(plan: RecentPlan): GoalProgress {
  return plan.pending ? { ...progressIn(plan), met: null, deadHeat: false, pending: true } : progressIn(plan);
}

/** A plan that covers every row read before the call. */
export async function currentPlan(context: Context, batch: ServedBatch): Promise<BatchPlan> {
  return batch.planner.current(await goalOf(context, batch));
}

/** Worked out from the current games. */
export async function settlementOf(context: Context, batch: ServedBatch): Promise<Settlement> {
  return settlementIn(batch, await currentPlan(context, batch));
}
