import type { Actor } from "../accounts/actor.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Vote } from "../contract/vote.ts";
import type { TaskRecord } from "../db/database.ts";
import type { Context } from "./context.ts";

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

/** Another reviewer's task does not exist, as far as this one can tell. */
export async function ownTask({ db }: Context, actor: Actor, id: string): Promise<TaskRecord> {
  const task = await db.task.findUnique({ where: { id } });
  if (task?.reviewerId !== actor.id) throw new TiebreakError("not-found", "unknown-task", `unknown task ${id}`);
  return task;
}
