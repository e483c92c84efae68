import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { questionOfKey, type Question } from "../../contract/question.ts";
import { countAnswered, moveTasks, unansweredTasks } from "../../db/tables/tasks.ts";
import type { BlindStanding } from "../../standing/stage.ts";
import type { GoalProgress } from "../../triage/stop-signal.ts";
import type { Context } from "../context.ts";
import { standingForDeal } from "../goal/current-standing.ts";
import { recentProgress } from "../goal/goal-progress.ts";
import type { ServedBatch } from "../served-batch.ts";
import { LEASE } from "../tasks/lease.ts";
import { RULE } from "../tasks/rule.ts";
import { fillHand, keepHand, NONE_PASSED, type PassedOver } from "./hand.ts";
import { decidesGoal, isOpen, planForDealing, questionsInOrder } from "./questions.ts";
import { viewTask, type TaskView } from "./task-view.ts";

export interface DealOptions {
  ahead?: boolean;
  skipped?: boolean;
  /** Deal only what the goal needs. */
  untilSettled?: boolean;
}

export interface Dealt {
  task: TaskView | null;
  next?: TaskView | null;
  settled: boolean;
  progress: PassedOver & GoalProgress & { answered: number; skipped: number };
  standing: BlindStanding | null;
  /** In the one queue: how many batches still need answers. */
  batches?: number;
}

async function dealInTurn(context: Context, actor: Actor, batch: ServedBatch, options: DealOptions): Promise<Dealt> {
  const { db } = context;
  if (options.skipped) await moveTasks(db.sql, "unskip", await unansweredTasks(db.sql, actor.id, batch.id));
  const own = await unansweredTasks(db.sql, actor.id, batch.id);
  const skipped = own.filter((task) => task.state === "skipped" && isOpen(batch, questionOfKey(task.question)));
  const aside = new Set(skipped.map((task) => task.question));

  const [rule, lease] = await Promise.all([context.settings.read(RULE, batch), context.settings.read(LEASE, batch)]);
  const size = batch.journal.signoff ? 0 : options.ahead ? 2 : 1;
  const unanswered = own.filter((task) => task.state === "open");
  const hand = size === 0 ? [] : await keepHand(context, { batch, lease }, unanswered);
  // Before filling the hand, since other reviewers wait for their turn at that.
  const plan = await planForDealing(context, batch);
  let passed = NONE_PASSED;
  if (hand.length < size) {
    const questions = await questionsInOrder(context, batch, plan, options.untilSettled);
    const decides = (question: Question): boolean => decidesGoal(plan, question);
    passed = await fillHand(context, { actor, batch, rule, lease, decides }, { hand, size, questions, aside });
  }

  // First, since it looks for the files, references among them.
  const standing = await standingForDeal(batch, plan);
  const [task = null, next = null] = await Promise.all(hand.slice(0, size).map((task) => viewTask(batch, task)));
  const answered = await countAnswered(db.sql, actor.id, batch.id);
  const progress = recentProgress(plan);
  return {
    task,
    ...(options.ahead && { next }),
    settled: progress.met !== null,
    progress: { ...progress, answered, skipped: aside.size, ...(task ? NONE_PASSED : passed) },
    standing,
  };
}

export function assertNotExcluded({ excluded }: Actor): void {
  if (excluded) {
    throw new TiebreakError("forbidden", "excluded", "a lead has excluded your votes, so you get no more questions");
  }
}

/** The reviewer's current task in a batch: the same one until it is answered, skipped or abandoned. */
export function deal(context: Context, actor: Actor, batch: ServedBatch, options: DealOptions = {}): Promise<Dealt> {
  batch.assertWritable();
  assertNotExcluded(actor);
  return batch.dealInTurn(actor.id, () => dealInTurn(context, actor, batch, options));
}
