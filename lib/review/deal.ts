import type { Actor } from "../accounts/actor.ts";
import { questionOfKey, type Question } from "../contract/question.ts";
import type { TaskRecord } from "../db/database.ts";
import { Turns } from "../folder/turns.ts";
import { claim } from "./claim.ts";
import type { Context, ServedBatch } from "./context.ts";
import { memoBy } from "./memo.ts";
import { goalProgress, type GoalProgress } from "./goal-progress.ts";
import { isOpen, questionsInOrder } from "./questions.ts";
import { sizeOf } from "./showing.ts";
import { imagesOf } from "./task.ts";
import { viewTask, type TaskView } from "./task-view.ts";

const QUESTIONS_PER_QUERY = 16;

export interface DealOptions {
  ahead?: boolean;
  skipped?: boolean;
  /** Deal only what the goal needs. */
  untilSettled?: boolean;
}

/** Open questions that could not be dealt, by cause. */
interface PassedOver {
  held: number;
  unshowable: number;
}

export interface Dealt {
  task: TaskView | null;
  next?: TaskView | null;
  settled: boolean;
  progress: PassedOver & GoalProgress & { answered: number; skipped: number };
}

const turnsByReviewer = memoBy((_batch: ServedBatch) => new Map<string, Turns>());

function* inPages<Entry>(entries: Iterable<Entry>): Generator<Entry[]> {
  let page: Entry[] = [];
  for (const entry of entries) {
    if (page.push(entry) < QUESTIONS_PER_QUERY) continue;
    yield page;
    page = [];
  }
  if (page.length > 0) yield page;
}

async function canShow(batch: ServedBatch, images: readonly string[]): Promise<boolean> {
  return (await Promise.all(images.map((image) => sizeOf(batch, image)))).every(Boolean);
}

/** Two questions that share a pair: the answer to one may close the other. */
function overlap(task: TaskRecord, question: Question): boolean {
  return imagesOf(task).filter((image) => question.images.includes(image)).length >= 2;
}

/** The reviewer's unanswered tasks, the current one first. Those that can no longer be asked are dropped. */
async function keepHand({ db }: Context, batch: ServedBatch, tasks: TaskRecord[]): Promise<TaskRecord[]> {
  const hand: TaskRecord[] = [];
  for (const task of tasks) {
    const question = questionOfKey(task.question);
    if (isOpen(batch, question) && (await canShow(batch, question.images))) hand.push(task);
    else await db.task.updateMany({ where: { id: task.id, state: "open" }, data: { state: "dropped", slot: null } });
  }
  return hand.sort((x, y) => Number(y.undoneAt) - Number(x.undoneAt) || Number(x.dealtAt) - Number(y.dealtAt));
}

async function fillHand(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  { hand, size, aside, untilSettled }: DealOptions & { hand: TaskRecord[]; size: number; aside: Set<string> },
): Promise<PassedOver> {
  const passed = { held: 0, unshowable: 0 };
  for (const page of hand.length < size ? inPages(await questionsInOrder(context, batch, untilSettled)) : []) {
    const questions = page.filter((question) => !aside.has(question.key));
    const where = { batchId: batch.id, question: { in: questions.map((question) => question.key) } };
    const tasks = questions.length > 0 ? await context.db.task.findMany({ where }) : [];
    for (const question of questions) {
      if (hand.some((task) => overlap(task, question)) || !isOpen(batch, question)) continue;
      if (!(await canShow(batch, question.images))) {
        passed.unshowable++;
        continue;
      }
      const own = tasks.filter((task) => task.question === question.key);
      const task = await claim(context, actor, batch, question, own);
      if (!task) passed.held++;
      else if (hand.push(task) === size) return passed;
    }
  }
  return passed;
}

async function dealInTurn(context: Context, actor: Actor, batch: ServedBatch, options: DealOptions): Promise<Dealt> {
  const { db } = context;
  const mine = { reviewerId: actor.id, batchId: batch.id };
  if (options.skipped) await db.task.updateMany({ where: { ...mine, state: "skipped" }, data: { state: "dropped" } });
  const held = await db.task.findMany({ where: { ...mine, state: { in: ["open", "skipped"] } } });
  const skipped = held.filter((task) => task.state === "skipped" && isOpen(batch, questionOfKey(task.question)));
  const aside = new Set(skipped.map((task) => task.question));

  const isClosed = batch.journal.signoff !== null;
  const hand = isClosed
    ? []
    : await keepHand(
        context,
        batch,
        held.filter((task) => task.state === "open"),
      );
  const size = isClosed ? 0 : options.ahead ? 2 : 1;
  const passed = await fillHand(context, actor, batch, { ...options, hand, size, aside });
  const [task = null, next = null] = await Promise.all(hand.slice(0, size).map((task) => viewTask(batch, task)));
  const answered = await db.task.count({ where: { ...mine, state: "answered" } });
  const progress = await goalProgress(context, batch);
  return {
    task,
    ...(options.ahead && { next }),
    settled: progress.met !== null,
    progress: { ...progress, answered, skipped: aside.size, ...(task ? { held: 0, unshowable: 0 } : passed) },
  };
}

/** The reviewer's current task in a batch: the same one until it is answered or skipped. */
export function deal(context: Context, actor: Actor, batch: ServedBatch, options: DealOptions = {}): Promise<Dealt> {
  batch.assertWritable();
  // One at a time for each reviewer, or two quick requests would each lease a task.
  const turns = turnsByReviewer(batch);
  if (!turns.has(actor.id)) turns.set(actor.id, new Turns());
  return turns.get(actor.id)!.take(() => dealInTurn(context, actor, batch, options));
}
