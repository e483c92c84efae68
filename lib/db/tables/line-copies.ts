import type { JournalEntry } from "../../contract/journal/journal-entries.ts";
import type { Sql } from "../sql.ts";

export interface LineCopy {
  lineId: string;
  line: JournalEntry;
  /** When it was copied. */
  at: Date;
}

/** The `lineId` of the row that says that a batch is being copied. */
export const BEGINNING = "";

/** Keeps a query's parameters within what either database takes. */
const IDS_PER_QUERY = 1000;

/** Says how many were not there yet. */
export function insertCopies(
  sql: Sql,
  batchId: string,
  copies: readonly { lineId: string; line: JournalEntry | null }[],
): Promise<number> {
  const at = new Date();
  return sql.insert(
    "LineCopy",
    copies.map(({ lineId, line }) => ({ batchId, lineId, line: JSON.stringify(line), at })),
  );
}

export function copiedIds(sql: Sql, batchId: string): Promise<{ lineId: string; letGo: boolean }[]> {
  return sql.rows`SELECT "lineId", "letGo" FROM "LineCopy" WHERE "batchId" = ${batchId}`;
}

/** Those that were not let go, in the order of writing. */
export async function keptCopies(sql: Sql, batchId: string): Promise<LineCopy[]> {
  const rows = await sql.rows<Omit<LineCopy, "line"> & { line: string }>`
    SELECT "lineId", "line", "at" FROM "LineCopy"
    WHERE "batchId" = ${batchId} AND "lineId" <> ${BEGINNING} AND "letGo" = ${false} ORDER BY "id"`;
  return rows.map((row) => ({ ...row, line: JSON.parse(row.line) as JournalEntry }));
}

export async function isLetGo(sql: Sql, batchId: string, lineId: string): Promise<boolean> {
  const rows = await sql.rows`
    SELECT 1 FROM "LineCopy" WHERE "batchId" = ${batchId} AND "lineId" = ${lineId} AND "letGo" = ${true}`;
  return rows.length > 0;
}

export async function markLetGo(sql: Sql, batchId: string, lineIds: readonly string[]): Promise<void> {
  for (let from = 0; from < lineIds.length; from += IDS_PER_QUERY) {
    const some = lineIds.slice(from, from + IDS_PER_QUERY);
    await sql.rows`UPDATE "LineCopy" SET "letGo" = ${true} WHERE "batchId" = ${batchId} AND "lineId" IN ${some}`;
  }
}
