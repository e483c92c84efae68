import type { AuditEntry } from "../generated/sqlite/client.ts";
import type { Sql } from "../sql.ts";

export type { AuditEntry };

/** Entries are only ever added. Gives the id. */
export async function insertEntry(sql: Sql, entry: Omit<AuditEntry, "id" | "detail">): Promise<number> {
  const { at, actorId, actorName, token, action, batchId, batchName, event } = entry;
  const [row] = await sql.rows<{ id: number }>`
    INSERT INTO "AuditEntry" ("at", "actorId", "actorName", "token", "action", "batchId", "batchName", "event")
    VALUES ${[at, actorId, actorName, token, action, batchId, batchName, event]} RETURNING "id"`;
  return row!.id;
}

/** Whether the trail began before entries held events. */
export async function hasReleasedEntries(sql: Sql): Promise<boolean> {
  const [first] = await sql.rows<Pick<AuditEntry, "event">>`SELECT "event" FROM "AuditEntry" ORDER BY "id" LIMIT 1`;
  return first?.event === null;
}

/** A batch's entries that hold no event, and of which it is not yet known what they are about. */
export function entriesWithoutSubjects(sql: Sql, batchId: string): Promise<AuditEntry[]> {
  return sql.rows`
    SELECT * FROM "AuditEntry" e WHERE "batchId" = ${batchId} AND "event" IS NULL
    AND NOT EXISTS (SELECT 1 FROM "AuditSubject" s WHERE s."entryId" = e."id")`;
}
