import { STUDY_QUESTION } from "../../contract/study.ts";
import type { Sql } from "../sql.ts";

/** A question whose rulings must be derived from its votes again. */
export interface DirtyMark {
  batchId: string;
  question: string;
}

export async function markDirty(sql: Sql, marks: readonly DirtyMark[]): Promise<void> {
  await sql.insert(
    "DirtyQuestion",
    marks.map(({ batchId, question }) => ({ batchId, question })),
  );
}

export function oldestDirtyMarks(sql: Sql, batchId: string, limit: number): Promise<(DirtyMark & { id: number })[]> {
  return sql.rows`SELECT * FROM "DirtyQuestion" WHERE "batchId" = ${batchId} ORDER BY "id" LIMIT ${limit}`;
}

/** The same for the questions that a study drew. */
export function studyDirtyMarks(sql: Sql, batchId: string, limit: number): Promise<(DirtyMark & { id: number })[]> {
  return sql.rows`
    SELECT * FROM "DirtyQuestion" WHERE "batchId" = ${batchId} AND "question" LIKE ${`${STUDY_QUESTION}%`}
    ORDER BY "id" LIMIT ${limit}`;
}

export async function clearDirtyMarks(sql: Sql, marks: readonly { id: number }[]): Promise<void> {
  await sql.rows`DELETE FROM "DirtyQuestion" WHERE "id" IN ${marks.map(({ id }) => id)}`;
}
