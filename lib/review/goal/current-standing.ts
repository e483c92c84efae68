import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { BatchPlan } from "../../standing/batch-plan.ts";
import { blindStanding, type BlindStanding } from "../../standing/stage.ts";
import { standingOf, type Standing } from "../../standing/standing.ts";
import type { Context } from "../context.ts";
import type { RecentPlan } from "../planner.ts";
import type { ServedBatch } from "../served-batch.ts";
import { currentPlan } from "./goal-progress.ts";

/** Up to this many pairs, the ranking takes a few milliseconds, and a deal may wait for it. */
const RANKED_FOR_A_DEAL = 500;

/** With what it follows from. It covers every row read before the call. */
export async function currentStanding(
  context: Context,
  batch: ServedBatch,
): Promise<{ snapshot: Snapshot; plan: BatchPlan; standing: Standing }> {
  const [snapshot, plan] = await Promise.all([batch.snapshot(), currentPlan(context, batch)]);
  return { snapshot, plan, standing: standingOf(snapshot, plan) };
}

/** Null where the deal would have to wait for it. The room then asks for it by itself. */
export async function standingForDeal(batch: ServedBatch, plan: RecentPlan): Promise<BlindStanding | null> {
  if (plan.pending || batch.ledger.pairs.size > RANKED_FOR_A_DEAL) return null;
  return blindStanding(standingOf(await batch.snapshot(), plan));
}
