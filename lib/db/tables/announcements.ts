import type { Sql } from "../sql.ts";

/** Says whether the mark is new. Of several servers that set the same one, only the first hears that it is. */
export async function setMark(sql: Sql, batchId: string, topic: string, mark: string): Promise<boolean> {
  const changed = await sql.rows`
    INSERT INTO "Announcement" ("batchId", "topic", "mark") VALUES (${batchId}, ${topic}, ${mark})
    ON CONFLICT ("batchId", "topic") DO UPDATE SET "mark" = excluded."mark" WHERE "Announcement"."mark" <> excluded."mark"
    RETURNING 1`;
  return changed.length > 0;
}

export function marksOf(sql: Sql, topic: string): Promise<{ batchId: string; mark: string }[]> {
  return sql.rows`SELECT "batchId", "mark" FROM "Announcement" WHERE "topic" = ${topic}`;
}
