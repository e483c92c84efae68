import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { Vote } from "../../contract/vote.ts";
import type { TaskRecord } from "../../db/database.ts";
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

function unknownTask(id: string): TiebreakError {
  return new TiebreakError("not-found", "unknown-task", `unknown task ${id}`);
}

/** Another reviewer's task does not exist, as far as this one can tell. */
export async function ownTask({ db }: Context, actor: Actor, id: string): Promise<TaskRecord> {
  const task = await db.task.findUnique({ where: { id } });
  if (task?.reviewerId !== actor.id) throw unknownTask(id);
  return task;
}

/** What never changes of a task. */
type TaskFacts = Pick<TaskRecord, "id" | "batchId" | "reviewerId" | "images">;

const FACTS_REMEMBERED = 10_000;

const factsOf = memoBy((_context: Context) => new Map<string, TaskFacts>());

export function rememberTask(context: Context, { id, batchId, reviewerId, images }: TaskFacts): TaskFacts {
  const facts = factsOf(context);
  if (facts.size >= FACTS_REMEMBERED) facts.clear();
  return facts.set(id, { id, batchId, reviewerId, images }).get(id)!;
}

/** Like `ownTask`, but mostly without a query. */
export async function ownTaskFacts(context: Context, actor: Actor, id: string): Promise<TaskFacts> {
  const facts = factsOf(context).get(id) ?? rememberTask(context, await ownTask(context, actor, id));
  if (facts.reviewerId !== actor.id) throw unknownTask(id);
  return facts;
}
