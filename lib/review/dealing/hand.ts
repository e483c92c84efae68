import pLimit from "p-limit";
import { questionOfKey, type Question } from "../../contract/question.ts";
import type { TaskRecord } from "../../db/database.ts";
import type { Context, ServedBatch } from "../context.ts";
import { memoBy } from "../memo.ts";
import { sizeOf } from "../served-image.ts";
import { claim, obstacleTo, type Claimant, type Obstacle } from "./claim.ts";
import { renewLease } from "./lease.ts";
import { isOpen } from "./questions.ts";
import { byQuestion, imagesOf } from "./task.ts";

/** Questions are looked up a few at first, since one of the first is usually free, and then more at a time. */
const FIRST_PAGE = 16;
const LARGEST_PAGE = 512;
const HINT_MS = 1000;

/** Open questions that could not be dealt, by cause. */
export type PassedOver = Record<Obstacle | "unshowable", number>;

export const NONE_PASSED: Readonly<PassedOver> = { held: 0, awaiting: 0, disputed: 0, unshowable: 0 };

const claimsOf = memoBy((_batch: ServedBatch) => pLimit(1));

const lastSeenHeld = memoBy((_batch: ServedBatch) => ({ since: 0, keys: new Set<string>() }));

/** The questions found to be held in the last moment. It is a hint for the order of trying, and never trusted. */
function heldLately(batch: ServedBatch): Set<string> {
  const seen = lastSeenHeld(batch);
  if (performance.now() - seen.since > HINT_MS) Object.assign(seen, { since: performance.now(), keys: new Set() });
  return seen.keys;
}

/** In a large team, every deal would otherwise read everybody else's task before it came to a free question. */
function* heldLast(questions: Iterable<Question>, held: ReadonlySet<string>): Generator<Question> {
  const later: Question[] = [];
  for (const question of questions) {
    if (held.has(question.key)) later.push(question);
    else yield question;
  }
  yield* later;
}

function* inPages<Entry>(entries: Iterable<Entry>): Generator<Entry[]> {
  let page: Entry[] = [];
  let size = FIRST_PAGE;
  for (const entry of entries) {
    if (page.push(entry) < size) continue;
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
function overlap(task: TaskRecord, question: Question): boolean {
  return imagesOf(task).filter((image) => question.images.includes(image)).length >= 2;
}

/** The reviewer's unanswered tasks, the current one first. Those that can no longer be asked are dropped. */
export async function keepHand(
  context: Context,
  { batch, lease }: Pick<Claimant, "batch" | "lease">,
  tasks: TaskRecord[],
): Promise<TaskRecord[]> {
  const hand: TaskRecord[] = [];
  for (const task of tasks) {
    const question = questionOfKey(task.question);
    if (!isOpen(batch, question) || !(await canShow(batch, question.images))) {
      await context.db.task.updateMany({
        where: { id: task.id, state: "open" },
        data: { state: "dropped", slot: null },
      });
    } else if (await renewLease(context, task, lease)) {
      hand.push(task);
    }
  }
  return hand.sort((x, y) => Number(y.undoneAt) - Number(x.undoneAt) || Number(x.dealtAt) - Number(y.dealtAt));
}

export interface Filling {
  /** Grows to `size`, if there are questions enough. */
  hand: TaskRecord[];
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
  const held = heldLately(batch);
  for (const page of inPages(held.size >= FIRST_PAGE ? heldLast(questions, held) : questions)) {
    const wanted = page.filter((question) => !aside.has(question.key));
    const where = { batchId: batch.id, question: { in: wanted.map((question) => question.key) } };
    const tasks = byQuestion(await context.db.task.findMany({ where }));
    for (const question of wanted) {
      if (hand.some((task) => overlap(task, question)) || !isOpen(batch, question)) continue;
      const own = tasks.get(question.key) ?? [];
      const result =
        obstacleTo(claimant, own) ??
        ((await canShow(batch, question.images, failed))
          ? await claim(context, claimant, question, own)
          : "unshowable");
      if (result === "closed") continue;
      if (result === "held") held.add(question.key);
      if (typeof result === "string") passed[result]++;
      else if (hand.push(result) === size) return passed;
    }
  }
  return passed;
}

/** The database settles who gets a question. Taking turns only spares this server's reviewers from racing for each. */
export function fillHand(context: Context, claimant: Claimant, filling: Filling): Promise<PassedOver> {
  const inTurn = claimsOf(claimant.batch);
  return inTurn(() => fillInTurn(context, claimant, filling));
}
