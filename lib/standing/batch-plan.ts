import { isDeepStrictEqual } from "node:util";
import type { Goal } from "../contract/goal.ts";
import type { ImageRef } from "../contract/rows.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { judgeFinished } from "../folder/snapshot/review-key.ts";
import type { Tournament } from "../ranking/tournament.ts";
import { planOf, type Plan } from "../triage/plan.ts";
import { situationOf, type Situation } from "../triage/situation.ts";

/** A plan with what it was made from. */
export interface BatchPlan extends Plan {
  goal: Goal;
  tournament: Tournament;
  /** The batch's. Comparing it spares making the tournament anew. */
  version: string;
  /** By the plan's numbers: the tournament's images, then those in no pair yet. */
  images: ImageRef[];
}

/**
 * A judge that is still at work, and has paired under half of the items, has left the rest for later. Otherwise an
 * item that is in no pair was left out on purpose.
 */
function entrantsOf({ items, ledger, journal, verdict }: Batch): ImageRef[] {
  if (items.length <= ledger.images.size || ledger.pairs.size === 0 || ledger.summary) return [];
  if (verdict?.kind !== "pairwise" || judgeFinished(verdict)) return [];
  const judges = [...ledger.pairs.values()].filter((pair) => pair.rows.length === 0 || pair.looks.length > 0);
  if (2 * new Set(judges.flatMap(({ a, b }) => [a, b])).size >= items.length) return [];
  const unpaired = items.flatMap(({ file, sha256 }) =>
    sha256 && !ledger.images.has(sha256) && !journal.retired.has(sha256) ? [{ file, sha256 }] : [],
  );
  return [...new Map(unpaired.map((image) => [image.sha256, image])).values()];
}

export function isCurrent(plan: BatchPlan, batch: Batch, goal: Goal): boolean {
  const { tournament } = batch;
  if (plan.tournament !== tournament || !isDeepStrictEqual(plan.goal, goal)) return false;
  return plan.images.length === tournament.images.length + entrantsOf(batch).length;
}

/** From the folder alone. `run` may do the work on another thread. */
export async function planBatch(
  batch: Batch,
  goal: Goal,
  run: (situation: Situation) => Plan | Promise<Plan> = planOf,
): Promise<BatchPlan> {
  const { tournament, version } = batch;
  const entrants = entrantsOf(batch);
  const hashes = entrants.map((image) => image.sha256);
  const plan = await run(situationOf(tournament, batch.revision.askedCycles, goal, hashes));
  return { ...plan, goal, tournament, version, images: [...tournament.images, ...entrants] };
}
