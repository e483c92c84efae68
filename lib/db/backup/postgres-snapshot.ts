import { mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import Libsql from "libsql";
import pg from "pg";
import { TiebreakError } from "../../contract/error.ts";
import { pendingMigrations } from "../migrations.ts";
import { withClient } from "../postgres-connection.ts";
import { appliedMigrations } from "../postgres.ts";
import { migrateSqlite } from "../sqlite-migrate.ts";
import { snapshotSqlite } from "../sqlite-snapshot.ts";
import { tablesOf } from "./sqlite-file.ts";

const ROWS_PER_STEP = 2000;
const { BOOL, TIMESTAMP } = pg.types.builtins;

/** Values as Prisma stores them in SQLite. Its timestamps have no zone, and mean UTC. */
function parserOf(type: number): (text: string) => unknown {
  if (type === BOOL) return (text) => Number(text === "t");
  if (type === TIMESTAMP) return (text) => new Date(`${text.replace(" ", "T")}Z`).toISOString().replace("Z", "+00:00");
  return pg.types.getTypeParser(type) as (text: string) => unknown;
}

async function copyTable(client: pg.Client, copy: Libsql.Database, table: string): Promise<void> {
  const types = { getTypeParser: parserOf } as pg.CustomTypesConfig;
  await client.query(`DECLARE rest NO SCROLL CURSOR FOR SELECT * FROM "${table}"`);
  for (;;) {
    const { fields, rows } = await client.query({ text: `FETCH ${ROWS_PER_STEP} FROM rest`, rowMode: "array", types });
    if (rows.length === 0) break;
    const names = fields.map(({ name }) => `"${name}"`).join();
    const insert = copy.prepare(`INSERT INTO "${table}" (${names}) VALUES (${fields.map(() => "?").join()})`);
    for (const row of rows) insert.run(row);
  }
  await client.query("CLOSE rest");
}

async function copyTables(client: pg.Client, file: string): Promise<void> {
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  // It waits for the disk between statements, and no server waits for it.
  await client.query("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL DateStyle = ISO");
  const applied = await appliedMigrations(client);
  if (applied.length === 0) {
    throw new TiebreakError(
      "not-found",
      "database",
      "the database that DATABASE_URL names has no tables of Tiebreak's",
    );
  }
  // Refuses a later release's database, of which some tables would be left out.
  pendingMigrations("postgres", applied);
  migrateSqlite(file, { only: applied });
  const copy = new Libsql(file);
  try {
    copy.exec("PRAGMA foreign_keys = OFF; BEGIN");
    for (const table of tablesOf(copy)) await copyTable(client, copy, table);
    copy.exec("COMMIT");
  } finally {
    copy.close();
  }
}

/**
 * Writes one state of a PostgreSQL database as a SQLite file, while servers go on writing. The source is not migrated:
 * the two databases have the same migrations by name, so the copy gets the tables of whichever release made it.
 */
export async function snapshotPostgres(url: string, copy: string): Promise<void> {
  const folder = mkdtempSync(`${copy}.rows-`);
  try {
    const file = path.join(folder, "rows.db");
    await withClient(url, (client) => copyTables(client, file));
    snapshotSqlite(file, copy);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
