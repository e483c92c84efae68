import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { Vote } from "../../contract/vote.ts";
import type { TaskRecord } from "../../db/database.ts";
import { gathered } from "../../db/gathered.ts";
import type { Context } from "../context.ts";
import { memoBy } from "../memo.ts";

/**
 * `dropped`: its question closed, or went to somebody else, before it was answered. `void`: answered, but a lead ruled
 * over it or its ruling is no longer in the folder. `excluded`: answered by someone whose votes do not count. A vote on
 * a task in any state makes it `answered`, or `excluded`.
 */
export type TaskState = "open" | "answered" | "skipped" | "dropped" | "void" | "excluded";

/** The hashes of a task's images, left to right. */
export function imagesOf(task: Pick<TaskRecord, "images">): string[] {
  return task.images.split("|");
}

export function voteOf(task: Pick<TaskRecord, "vote">): Vote | null {
  return task.vote === null ? null : (JSON.parse(task.vote) as Vote);
}

export function byQuestion<Task extends Pick<TaskRecord, "question">>(tasks: readonly Task[]): Map<string, Task[]> {
  const groups = new Map<string, Task[]>();
  for (const task of tasks) {
    if (!groups.has(task.question)) groups.set(task.question, []);
    groups.get(task.question)!.push(task);
  }
  return groups;
}

/** Every task of some questions, in any state. */
export function tasksOf({ db }: Context, batchId: string, keys: readonly string[]): Promise<TaskRecord[]> {
  return db.sql.rows`SELECT * FROM "Task" WHERE "batchId" = ${batchId} AND "question" IN ${keys}`;
}

function unknownTask(id: string): TiebreakError {
  return new TiebreakError("not-found", "unknown-task", `unknown task ${id}`);
}

const readerOf = memoBy(({ db }: Context) =>
  gathered(async (ids: string[]) => {
    const found = await db.sql.rows<TaskRecord>`SELECT * FROM "Task" WHERE "id" IN ${ids}`;
    const tasks = new Map(found.map((task) => [task.id, task]));
    return ids.map((id) => tasks.get(id));
  }),
);

/** Another reviewer's task does not exist, as far as this one can tell. */
export async function ownTask(context: Context, actor: Actor, id: string): Promise<TaskRecord> {
  const task = await readerOf(context)(id);
  if (task?.reviewerId !== actor.id) throw unknownTask(id);
  return task;
}

/** What never changes of a task. */
interface TaskFacts extends Pick<TaskRecord, "id" | "batchId" | "reviewerId" | "images"> {
  /** The images whose showing this server has recorded. The database may know of more. */
  shown: Set<string>;
}

const FACTS_REMEMBERED = 10_000;

const factsOf = memoBy((_context: Context) => new Map<string, TaskFacts>());

export function rememberTask(context: Context, { id, batchId, reviewerId, images }: TaskRecord): TaskFacts {
  const facts = factsOf(context);
  if (facts.size >= FACTS_REMEMBERED) facts.clear();
  if (!facts.has(id)) facts.set(id, { id, batchId, reviewerId, images, shown: new Set() });
  return facts.get(id)!;
}

/** Like `ownTask`, but mostly without a query. */
export async function ownTaskFacts(context: Context, actor: Actor, id: string): Promise<TaskFacts> {
  const facts = factsOf(context).get(id) ?? rememberTask(context, await ownTask(context, actor, id));
  if (facts.reviewerId !== actor.id) throw unknownTask(id);
  return facts;
}
