import type { GoalProgress } from "../../triage/stop-signal.ts";
import type { Context, ServedBatch } from "../context.ts";
import { planForDealing } from "../dealing/questions.ts";
import { currentPlan } from "./planner.ts";
import { progressIn } from "./settlement.ts";

/** For a deal, which does not wait for a large batch's plan. Nothing is settled but by the current games. */
export async function goalProgress(context: Context, batch: ServedBatch): Promise<GoalProgress> {
  const plan = await planForDealing(context, batch);
  return plan.pending ? { ...progressIn(plan), met: null, deadHeat: false, pending: true } : progressIn(plan);
}

export async function currentProgress(context: Context, batch: ServedBatch): Promise<GoalProgress> {
  return progressIn(await currentPlan(context, batch));
}
