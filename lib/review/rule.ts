import type { TaskRecord } from "../db/database.ts";

/** The answered tasks that decide a question, the one whose vote is written first; or none while votes are lacking. */
export function decidingTasks(tasks: readonly TaskRecord[]): TaskRecord[] {
  const answered = tasks.filter((task) => task.state === "answered");
  return answered.sort((left, right) => Number(right.votedAt) - Number(left.votedAt)).slice(0, 1);
}

/** How many tasks a question may have out or answered. */
export function slotsFor(): number {
  return 1;
}
