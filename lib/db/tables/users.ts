import type { Sql } from "../sql.ts";

export async function setUserExcluded(sql: Sql, id: string, excluded: boolean): Promise<void> {
  await sql.rows`UPDATE "User" SET "excluded" = ${excluded} WHERE "id" = ${id}`;
}
