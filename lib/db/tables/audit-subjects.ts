import type { AuditSubject } from "../generated/sqlite/client.ts";
import type { Sql } from "../sql.ts";

export type { AuditSubject };

export async function insertSubjects(sql: Sql, subjects: readonly AuditSubject[]): Promise<void> {
  await sql.insert("AuditSubject", subjects);
}

/** The ids of the entries about a subject, the newest first. Reading starts from the subject's index, however rare it is. */
export async function entriesAbout(
  sql: Sql,
  subject: string,
  { also = subject, batch = "", person = "", before = 2 ** 31 - 1 },
  limit: number,
): Promise<number[]> {
  const rows = await sql.rows<{ entryId: number }>`
    SELECT s."entryId" FROM "AuditSubject" s
    JOIN "AuditSubject" t ON t."entryId" = s."entryId" AND t."subject" = ${also}
    JOIN "AuditEntry" e ON e."id" = s."entryId"
    WHERE s."subject" = ${subject} AND s."entryId" < ${before}
      AND (${batch} = '' OR e."batchId" = ${batch}) AND (${person} = '' OR e."actorId" = ${person})
    ORDER BY s."entryId" DESC LIMIT ${limit}`;
  return rows.map(({ entryId }) => entryId);
}
