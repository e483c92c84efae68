import { isDeepStrictEqual } from "node:util";
import { DEFAULT_GOAL, type Goal } from "../contract/goal.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { SharedRuns } from "../folder/coalesced.ts";
import { isCurrent, planBatch, type BatchPlan } from "../standing/batch-plan.ts";
import { planOf } from "../triage/plan.ts";
import type { Crowd } from "./crowd.ts";
import type { Offload } from "./jobs.ts";

/** A plan for this many pairs takes a few milliseconds, and is not worth another thread. */
const PLANNED_IN_PLACE = 500;
/** Past this many pairs, a reviewer does not wait for a new plan. */
const WORTH_WAITING_FOR = 5000;
/** Plans that nobody waits for take no more than this share of the time. */
const BACKGROUND_SHARE = 0.2;

/** `pending`: votes have come since it was made. */
export type RecentPlan = BatchPlan & { pending: boolean };

/** Keeps one batch's plan, and makes one new plan for a burst of changes. */
export class Planner {
  readonly #runs = new SharedRuns<BatchPlan>();
  /** The goal that was last asked for. */
  #goal = DEFAULT_GOAL;
  #last: BatchPlan | null = null;
  /** The last plan that a deal waited for had met the goal. */
  #wasMet = false;
  #restsUntil = 0;
  #isCatchingUp = false;

  constructor(
    private readonly batch: Batch,
    private readonly offload: Offload,
    private readonly crowd: Crowd,
  ) {}

  /** A plan that covers every row read before the call. */
  current(goal: Goal): Promise<BatchPlan> {
    this.#goal = goal;
    return this.#runs.run(() => this.#plan());
  }

  /** The current plan; in a large batch or a crowd, the last finished one for as long as `isUseful` says so. */
  async recent(goal: Goal, isUseful: (plan: BatchPlan) => boolean): Promise<RecentPlan> {
    const { batch, crowd } = this;
    const last = this.#last;
    // The news that the goal is met is worth one wait, or a steady run of votes would never hear it.
    const isNews = Boolean(last?.met) && !this.#wasMet;
    const isHurried = batch.ledger.pairs.size > WORTH_WAITING_FOR || crowd.isLarge;
    const mayLag = last && !isNews && isHurried && last.version !== batch.version;
    if (!mayLag || !isDeepStrictEqual(last.goal, goal) || !isUseful(last)) {
      const plan = await this.current(goal);
      this.#wasMet = plan.met !== null;
      return { ...plan, pending: false };
    }
    this.#catchUp(goal);
    return { ...last, pending: true };
  }

  async #plan(): Promise<BatchPlan> {
    const { batch, offload } = this;
    if (this.#last && isCurrent(this.#last, batch, this.#goal)) return this.#last;
    const isSmall = batch.ledger.pairs.size <= PLANNED_IN_PLACE;
    const started = performance.now();
    this.#last = await planBatch(batch, this.#goal, isSmall ? planOf : (input) => offload("plan", input));
    this.#restsUntil = started + (performance.now() - started) / BACKGROUND_SHARE;
    return this.#last;
  }

  /** Starts on a new plan, unless one is under way or has only just been made. */
  #catchUp(goal: Goal): void {
    if (this.#isCatchingUp || performance.now() < this.#restsUntil) return;
    this.#isCatchingUp = true;
    const done = (): boolean => (this.#isCatchingUp = false);
    // Whoever next waits for a plan meets the same failure.
    this.current(goal).then(done, done);
  }
}
