import type { Sql } from "../sql.ts";

export interface SettingRow {
  scope: string;
  /** JSON. */
  value: string;
}

export function settingEverywhere(sql: Sql, name: string): Promise<SettingRow[]> {
  return sql.rows`SELECT "scope", "value" FROM "Setting" WHERE "name" = ${name}`;
}

export function settingInScopes(sql: Sql, name: string, scopes: readonly string[]): Promise<SettingRow[]> {
  return sql.rows`SELECT "scope", "value" FROM "Setting" WHERE "name" = ${name} AND "scope" IN ${scopes}`;
}

/** With `undefined`, the scope has no value of its own. */
export async function putSetting(sql: Sql, name: string, scope: string, value: unknown): Promise<void> {
  if (value === undefined) {
    await sql.rows`DELETE FROM "Setting" WHERE "scope" = ${scope} AND "name" = ${name}`;
  } else {
    await sql.rows`
      INSERT INTO "Setting" ("scope", "name", "value") VALUES (${scope}, ${name}, ${JSON.stringify(value)})
      ON CONFLICT ("scope", "name") DO UPDATE SET "value" = excluded."value"`;
  }
}
