import type { Sql } from "../sql.ts";
import type { Task } from "./tasks.ts";

/** Keeps each task's present vote, or null for an undo, in the history of all votes. */
export async function appendVotes(sql: Sql, tasks: readonly Task[]): Promise<void> {
  const at = new Date();
  await sql.insert(
    "Vote",
    tasks.map(({ id, vote }) => ({ taskId: id, vote, at })),
  );
}
