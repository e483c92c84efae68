import pLimit, { type LimitFunction } from "p-limit";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { questionOfKey, type Question } from "../../contract/question.ts";
import type { TaskRecord } from "../../db/database.ts";
import type { GoalProgress } from "../../triage/stop-signal.ts";
import type { Context, ServedBatch } from "../context.ts";
import { recentProgress } from "../goal/goal-progress.ts";
import { memoBy } from "../memo.ts";
import { readSetting } from "../settings.ts";
import { RULE } from "../voting/rule.ts";
import { fillHand, keepHand, NONE_PASSED, type PassedOver } from "./hand.ts";
import { LEASE } from "./lease.ts";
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
  /** In the one queue: how many batches still need answers. */
  batches?: number;
}

const turnsByReviewer = memoBy((_batch: ServedBatch) => new Map<string, LimitFunction>());

async function countAnswered({ db }: Context, actor: Actor, batch: ServedBatch): Promise<number> {
  const [row] = await db.sql.rows<{ count: number }>`
    SELECT COUNT(*) AS "count" FROM "Task"
    WHERE "reviewerId" = ${actor.id} AND "batchId" = ${batch.id} AND "state" = 'answered' `;
  return row!.count;
}

async function dealInTurn(context: Context, actor: Actor, batch: ServedBatch, options: DealOptions): Promise<Dealt> {
  const { db } = context;
  const mine = { reviewerId: actor.id, batchId: batch.id };
  if (options.skipped) await db.task.updateMany({ where: { ...mine, state: "skipped" }, data: { state: "dropped" } });
  const held = await db.sql.rows<TaskRecord>`
    SELECT * FROM "Task" WHERE "reviewerId" = ${actor.id} AND "batchId" = ${batch.id} AND "state" IN ('open', 'skipped')`;
  const skipped = held.filter((task) => task.state === "skipped" && isOpen(batch, questionOfKey(task.question)));
  const aside = new Set(skipped.map((task) => task.question));

  const [rule, lease] = await Promise.all([readSetting(context, RULE, batch), readSetting(context, LEASE, batch)]);
  const size = batch.journal.signoff ? 0 : options.ahead ? 2 : 1;
  const unanswered = held.filter((task) => task.state === "open");
  const hand = size === 0 ? [] : await keepHand(context, { batch, lease }, unanswered);
  // Before filling the hand, since other reviewers wait for their turn at that.
  const plan = await planForDealing(context, batch);
  let passed = NONE_PASSED;
  if (hand.length < size) {
    const questions = await questionsInOrder(context, batch, plan, options.untilSettled);
    const decides = (question: Question): boolean => decidesGoal(plan, question);
    passed = await fillHand(context, { actor, batch, rule, lease, decides }, { hand, size, questions, aside });
  }

  const [task = null, next = null] = await Promise.all(hand.slice(0, size).map((task) => viewTask(batch, task)));
  const answered = await countAnswered(context, actor, batch);
  const progress = recentProgress(plan);
  return {
    task,
    ...(options.ahead && { next }),
    settled: progress.met !== null,
    progress: { ...progress, answered, skipped: aside.size, ...(task ? NONE_PASSED : passed) },
  };
}

/** The reviewer's current task in a batch: the same one until it is answered, skipped or abandoned. */
export function deal(context: Context, actor: Actor, batch: ServedBatch, options: DealOptions = {}): Promise<Dealt> {
  batch.assertWritable();
  if (actor.excluded) {
    throw new TiebreakError("forbidden", "excluded", "a lead has excluded your votes, so you are dealt no questions");
  }
  // One at a time for each reviewer, or two quick requests would each lease a task.
  const turns = turnsByReviewer(batch);
  if (!turns.has(actor.id)) turns.set(actor.id, pLimit(1));
  const inTurn = turns.get(actor.id)!;
  return inTurn(() => dealInTurn(context, actor, batch, options));
}
