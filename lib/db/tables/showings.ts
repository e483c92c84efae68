import type { Sql } from "../sql.ts";

/** An image that was delivered to someone. `taskId` is empty outside a task. */
type Showing = Record<"userId" | "batchId" | "taskId" | "sha256", string>;

export async function recordShowing(sql: Sql, showing: Showing): Promise<void> {
  await sql.insert("Showing", [showing]);
}

/** How many of a task's images were delivered to its reviewer. */
export async function countShowings(sql: Sql, { userId, batchId, taskId }: Omit<Showing, "sha256">): Promise<number> {
  const [row] = await sql.rows<{ count: number }>`
    SELECT COUNT(*) AS "count" FROM "Showing" WHERE "userId" = ${userId} AND "batchId" = ${batchId} AND "taskId" = ${taskId}`;
  return row!.count;
}
