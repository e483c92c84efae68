import { questionOfKey, type Question } from "../../contract/question.ts";
import { moveTasks, tasksOfQuestions, type Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { sizeOf } from "../served-image.ts";
import { renewLease } from "../tasks/lease.ts";
import { byQuestion, imagesOf } from "../tasks/task.ts";
import { claim, isFull, obstacleTo, type Claimant, type Obstacle } from "./claim.ts";
import { isOpen } from "./questions.ts";

/** Questions are looked up a few at first, since one of the first is usually free, and then more at a time. */
const FIRST_PAGE = 4;
const LARGEST_PAGE = 512;

/** Open questions that could not be dealt, by cause. */
export type PassedOver = Record<Obstacle | "unshowable", number>;

export const NONE_PASSED: Readonly<PassedOver> = { held: 0, awaiting: 0, disputed: 0, unshowable: 0 };

function* inPages(questions: Iterable<Question>, isWanted: (question: Question) => boolean): Generator<Question[]> {
  let page: Question[] = [];
  let size = FIRST_PAGE;
  for (const question of questions) {
    if (!isWanted(question) || page.push(question) < size) continue;
    yield page;
    page = [];
    size = Math.min(LARGEST_PAGE, size * 4);
  }
  if (page.length > 0) yield page;
}

/** `failed` remembers images, since each look for a missing one searches the folder, and it is in many questions. */
async function canShow(batch: ServedBatch, images: readonly string[], failed = new Set<string>()): Promise<boolean> {
  if (images.some((image) => failed.has(image))) return false;
  await Promise.all(images.map(async (image) => (await sizeOf(batch, image)) ?? failed.add(image)));
  return !images.some((image) => failed.has(image));
}

/** Two questions that share a pair: the answer to one may close the other. */
function overlap(task: Task, question: Question): boolean {
  return imagesOf(task).filter((image) => question.images.includes(image)).length >= 2;
}

/** The reviewer's unanswered tasks, the current one first. Those that can no longer be asked are dropped. */
export async function keepHand(
  context: Context,
  { batch, lease }: Pick<Claimant, "batch" | "lease">,
  tasks: Task[],
): Promise<Task[]> {
  const hand: Task[] = [];
  const inOrder = tasks.toSorted(
    (x, y) => Number(y.undoneAt) - Number(x.undoneAt) || Number(x.dealtAt) - Number(y.dealtAt),
  );
  for (const task of inOrder) {
    const question = questionOfKey(task.question);
    const isTwin = hand.some((other) => other.question === task.question);
    if (isTwin || !isOpen(batch, question) || !(await canShow(batch, question.images))) {
      await moveTasks(context.db.sql, "drop", [task]);
    } else if (await renewLease(context, task, lease)) {
      hand.push(task);
    }
  }
  return hand;
}

interface Filling {
  /** Grows to `size`, if there are questions enough. */
  hand: Task[];
  size: number;
  questions: Iterable<Question>;
  /** The keys of those that the reviewer skipped. */
  aside: Set<string>;
}

async function fillInTurn(
  context: Context,
  claimant: Claimant,
  { hand, size, questions, aside }: Filling,
): Promise<PassedOver> {
  const { batch } = claimant;
  const passed = { ...NONE_PASSED };
  const failed = new Set<string>();
  const isWanted = (question: Question): boolean => !aside.has(question.key) && isOpen(batch, question);
  for (const page of inPages(batch.crowd.putLast(questions), isWanted)) {
    const tasks = byQuestion(
      await tasksOfQuestions(
        context.db.sql,
        batch.id,
        page.map(({ key }) => key),
      ),
    );
    for (const question of page) {
      if (hand.some((task) => overlap(task, question)) || !isOpen(batch, question)) continue;
      const own = tasks.get(question.key) ?? [];
      const result =
        obstacleTo(claimant, own) ??
        ((await canShow(batch, question.images, failed))
          ? await claim(context, { ...claimant, after: hand.at(-1) }, question, own)
          : "unshowable");
      if (result === "closed") continue;
      if (isFull(claimant, typeof result === "string" ? own : [...own, result])) batch.crowd.note(question.key);
      if (typeof result === "string") passed[result]++;
      else if (hand.push(result) === size) return passed;
    }
  }
  return passed;
}

export function fillHand(context: Context, claimant: Claimant, filling: Filling): Promise<PassedOver> {
  return claimant.batch.claims(() => fillInTurn(context, claimant, filling));
}
