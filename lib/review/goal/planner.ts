import { isDeepStrictEqual } from "node:util";
import { coalesced } from "../../folder/coalesced.ts";
import { planOf } from "../../triage/plan.ts";
import type { Context, ServedBatch } from "../context.ts";
import { heldLately } from "../dealing/held-lately.ts";
import { memoBy } from "../memo.ts";
import { isCurrent, planBatch, type BatchPlan } from "./batch-plan.ts";
import { goalOf } from "./goal.ts";

/** A plan for this many pairs takes a few milliseconds, and is not worth another thread. */
const PLANNED_IN_PLACE = 500;
/** Past this many pairs, a reviewer does not wait for a new plan. */
const WORTH_WAITING_FOR = 5000;
/** Plans that nobody waits for take no more than this share of the time. */
const BACKGROUND_SHARE = 0.2;

/** `pending`: votes have come since it was made. */
export type RecentPlan = BatchPlan & { pending: boolean };

/** Keeps one batch's plan, and makes one new plan for a burst of changes. */
class Planner {
  last: BatchPlan | null = null;
  /** The last plan that a deal waited for had met the goal. */
  wasMet = false;
  #restsUntil = 0;
  #isCatchingUp = false;

  constructor(
    private readonly context: Context,
    private readonly batch: ServedBatch,
  ) {}

  readonly current = coalesced(async (): Promise<BatchPlan> => {
    const { context, batch, last } = this;
    const goal = await goalOf(context, batch);
    if (last && isCurrent(last, batch, goal)) return last;
    const isSmall = batch.ledger.pairs.size <= PLANNED_IN_PLACE;
    const started = performance.now();
    this.last = await planBatch(batch, goal, isSmall ? planOf : (input) => context.offload("plan", input));
    this.#restsUntil = started + (performance.now() - started) / BACKGROUND_SHARE;
    return this.last;
  });

  /** Starts on a new plan, unless one is under way or has only just been made. */
  catchUp(): void {
    if (this.#isCatchingUp || performance.now() < this.#restsUntil) return;
    this.#isCatchingUp = true;
    const done = (): boolean => (this.#isCatchingUp = false);
    // Whoever next waits for a plan meets the same failure.
    this.current().then(done, done);
  }
}

const plannerOf = memoBy((batch: ServedBatch, context: Context) => new Planner(context, batch));

/** A plan that covers every row read before the call. */
export function currentPlan(context: Context, batch: ServedBatch): Promise<BatchPlan> {
  return plannerOf(batch, context).current();
}

/** The current plan; in a large batch or a crowd, the last finished one for as long as `isUseful` says so. */
export async function recentPlan(
  context: Context,
  batch: ServedBatch,
  isUseful: (plan: BatchPlan) => boolean,
): Promise<RecentPlan> {
  const planner = plannerOf(batch, context);
  const { last, current } = planner;
  // The news that the goal is met is worth one wait, or a steady run of votes would never hear it.
  const isNews = Boolean(last?.met) && !planner.wasMet;
  const isHurried = batch.ledger.pairs.size > WORTH_WAITING_FOR || heldLately(batch).isCrowded;
  const mayLag = last && !isNews && isHurried && last.version !== batch.version;
  if (!mayLag || !isDeepStrictEqual(last.goal, await goalOf(context, batch)) || !isUseful(last)) {
    const plan = await current();
    planner.wasMet = plan.met !== null;
    return { ...plan, pending: false };
  }
  planner.catchUp();
  return { ...last, pending: true };
}
