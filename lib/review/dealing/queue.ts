import type { Actor } from "../../accounts/actor.ts";
import { isTiebreakError } from "../../contract/error.ts";
import { DEFAULT_GOAL } from "../../contract/goal.ts";
import { STUDY_QUESTION } from "../../contract/study.ts";
import { moveTasksOf } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import type { BatchListing } from "../listing-entry.ts";
import { filterBatches, type BatchFilter } from "../listing/batch-filter.ts";
import { visibleBatches } from "../listing/visible-batches.ts";
import { outsideStudies } from "../study-goals.ts";
import { deal, type DealOptions, type Dealt } from "./deal.ts";
import { NONE_PASSED, type PassedOver } from "./hand.ts";
import { planForDealing } from "./questions.ts";

export type QueueFilter = Pick<BatchFilter, "path" | "from" | "to">;

const SUMMED = ["skipped", ...(Object.keys(NONE_PASSED) as (keyof PassedOver)[])] as const;

/** The batches to deal from, in turn. `isUndone`: the reviewer took back a vote there, and has yet to give another. */
async function inTurn(
  context: Context,
  actor: Actor,
  filter: QueueFilter,
): Promise<(BatchListing & { isUndone: boolean })[]> {
  const [listings, open] = await Promise.all([
    visibleBatches(context, actor).then((visible) => outsideStudies(context, visible)),
    context.db.task.findMany({
      where: { reviewerId: actor.id, state: "open", NOT: { question: { startsWith: STUDY_QUESTION } } },
      orderBy: { dealtAt: "asc" },
    }),
  ]);
  const undone = open.filter((task) => task.undoneAt).sort((x, y) => Number(y.undoneAt) - Number(x.undoneAt));
  const begun = [...new Set([...undone, ...open].map((task) => task.batchId))];
  const isUndone = (id: string): boolean => undone.some((task) => task.batchId === id);
  // A task in hand keeps its batch in front, so that asking again gives the same task.
  const turnOf = ({ id, judgeFinished }: BatchListing): number =>
    begun.includes(id) ? begun.indexOf(id) : begun.length + Number(!judgeFinished);
  return filterBatches(listings, filter)
    .batches.filter(({ readOnly, stage }) => !readOnly && stage !== "archived")
    .filter(({ id, state }) => state === "open" || (state === "ready" && isUndone(id)))
    .sort((x, y) => turnOf(x) - turnOf(y))
    .map((listing) => ({ ...listing, isUndone: isUndone(listing.id) }));
}

/** Null if the batch needs nothing after all, or has become unusable since it was listed. */
async function dealFrom(
  context: Context,
  actor: Actor,
  { id, isUndone }: { id: string; isUndone: boolean },
  options: DealOptions,
): Promise<Dealt | null> {
  try {
    const batch = await context.batches.open(id);
    const plan = await planForDealing(context, batch);
    if (plan.met && !plan.pending && !isUndone) return null;
    // A task dealt ahead is shown at once, so it would be answered for nothing if this one settles the goal.
    const ahead = options.ahead && !plan.mayBeLast;
    const dealt = await deal(context, actor, batch, { ...options, ahead, untilSettled: true });
    return options.ahead ? { next: null, ...dealt } : dealt;
  } catch (error) {
    if (isTiebreakError(error) && error.kind !== "forbidden" && error.kind !== "unavailable") return null;
    throw error;
  }
}

/** For a deal that is of no one batch. */
export function noProgress(): Dealt["progress"] {
  return {
    goal: DEFAULT_GOAL,
    met: null,
    openPairs: 0,
    openCycles: 0,
    decisive: { pairs: 0, cycles: 0, unplayed: 0 },
    deadHeat: false,
    pending: false,
    answered: 0,
    skipped: 0,
    ...NONE_PASSED,
  };
}

/**
 * The reviewer's current task across their batches: those that the judge has finished before its drafts, the oldest
 * first, and each only until its goal is settled. With no task, `progress` sums up what stands in the way.
 */
export async function dealFromQueue(
  context: Context,
  actor: Actor,
  options: DealOptions & QueueFilter = {},
): Promise<Dealt> {
  const progress = noProgress();
  if (options.skipped) await moveTasksOf(context.db.sql, "unskip", actor.id);
  const turns = await inTurn(context, actor, options);
  let unsettled = 0;
  for (const turn of turns) {
    const dealt = await dealFrom(context, actor, turn, { ahead: options.ahead });
    if (dealt?.task) return { ...dealt, batches: turns.length };
    if (!dealt || dealt.settled) continue;
    unsettled++;
    for (const cause of SUMMED) progress[cause] += dealt.progress[cause];
  }
  return {
    task: null,
    ...(options.ahead && { next: null }),
    settled: unsettled === 0,
    progress,
    standing: null,
    batches: unsettled,
  };
}
