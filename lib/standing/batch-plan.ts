import { isDeepStrictEqual } from "node:util";
import { DEFAULT_GOAL, type Goal } from "../contract/goal.ts";
import type { ImageRef } from "../contract/rows.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { cameAfter, lastSendBack } from "../folder/snapshot/round.ts";
import type { Tournament } from "../ranking/tournament.ts";
import { planOf, type Plan } from "../triage/plan.ts";
import { situationOf, type Situation } from "../triage/situation.ts";
import { isPeoplesPair } from "./judge-at-work.ts";
import { bothBadIn } from "./objections.ts";
import { uncomparedIn, type Uncompared } from "./uncompared.ts";

/** A plan with what it was made from. */
export interface BatchPlan extends Plan {
  goal: Goal;
  tournament: Tournament;
  /** The batch's. Comparing it spares making the tournament anew. */
  version: string;
  /** By the plan's numbers: the tournament's images, then those in no pair yet. */
  images: ImageRef[];
  uncompared: Uncompared[];
  /** The goal hangs on a question that a judge would not answer by going on with its work. */
  needsPeople: boolean;
  /** The hashes of the images in a pair that people ruled "both bad". */
  bothBad: ReadonlySet<string>;
}

/** The goal as the folder alone has it. */
export function recordedGoal({ journal }: Batch): Goal {
  return journal.signoff?.goal ?? journal.goal?.goal ?? DEFAULT_GOAL;
}

export function isCurrent(plan: BatchPlan, batch: Batch, goal: Goal): boolean {
  if (plan.tournament !== batch.tournament || !isDeepStrictEqual(plan.goal, goal)) return false;
  return isDeepStrictEqual(plan.uncompared, uncomparedIn(batch));
}

function needsPeople({ ledger, journal }: Batch, { decisive, needed }: Plan, images: readonly ImageRef[]): boolean {
  if (decisive.pairs + decisive.cycles > 0) return true;
  return needed.some((numbers) => {
    const hashes = numbers.map((number) => images[number]!.sha256);
    const pair = ledger.between(hashes[0]!, hashes[1]!);
    return pair ? isPeoplesPair(pair) : hashes.some((hash) => journal.roster.has(hash));
  });
}

/** From the folder alone. `run` may do the work on another thread. */
export async function planBatch(
  batch: Batch,
  goal: Goal = recordedGoal(batch),
  run: (situation: Situation) => Plan | Promise<Plan> = planOf,
): Promise<BatchPlan> {
  // An item without a hash is known by the bytes of its file.
  if (batch.items.some(({ sha256 }) => !sha256)) await batch.images.recent();
  const { tournament, version, ledger } = batch;
  const [uncompared, bothBad] = [uncomparedIn(batch), bothBadIn(ledger)];
  // No pair can be added beside a summary, and a batch with no pair at all is not under review yet.
  const takesPairs = ledger.pairs.size > 0 && !ledger.summary;
  const entrants = uncompared.filter(
    ({ sha256, doesNotFit }) => takesPairs && !doesNotFit && !ledger.images.has(sha256),
  );
  const images = [...tournament.images, ...entrants];
  const sentBack = lastSendBack(batch.journal);
  const plan = await run(
    situationOf(
      tournament,
      batch.revision.askedCycles,
      goal,
      {
        entrants: entrants.map(({ sha256 }) => sha256),
        excused: new Set(uncompared.filter(({ doesNotFit }) => doesNotFit).map(({ sha256 }) => sha256)),
      },
      sentBack ? cameAfter(sentBack) : undefined,
    ),
  );
  return {
    ...plan,
    goal,
    tournament,
    version,
    images,
    uncompared,
    bothBad,
    needsPeople: needsPeople(batch, plan, images),
  };
}
