import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { Vote } from "../../contract/vote.ts";
import { findTask, type Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";

/** The hashes of a task's images, left to right. */
export function imagesOf(task: Pick<Task, "images">): string[] {
  return task.images.split("|");
}

export function voteOf(task: Pick<Task, "vote">): Vote | null {
  return task.vote === null ? null : (JSON.parse(task.vote) as Vote);
}

export function byQuestion(tasks: readonly Task[]): Map<string, Task[]> {
  const groups = new Map<string, Task[]>();
  for (const task of tasks) {
    if (!groups.has(task.question)) groups.set(task.question, []);
    groups.get(task.question)!.push(task);
  }
  return groups;
}

/** Another reviewer's task does not exist, as far as this one can tell. */
export async function ownTask({ db }: Context, actor: Actor, id: string): Promise<Task> {
  const task = await findTask(db.sql, id);
  if (task?.reviewerId !== actor.id) throw new TiebreakError("not-found", "unknown-task", `unknown task ${id}`);
  return task;
}
