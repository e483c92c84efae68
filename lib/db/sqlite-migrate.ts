import path from "node:path";
import Libsql from "libsql";
import { errorMessage, TiebreakError } from "../contract/error.ts";
import { pendingMigrations } from "./migrations.ts";
import { BUSY_TIMEOUT_MS } from "./sqlite-connection.ts";
import { snapshotSqlite } from "./sqlite-snapshot.ts";

interface Options {
  /** Applies no others, for a copy of a database that has only these. */
  only?: readonly string[];
  /** Runs under the write lock, before a database of an earlier release is changed. It gets the first migration due. */
  beforeUpgrade?: (migration: string) => void;
}

/** An earlier release refuses a migrated database, so this copy is the way back. */
export function keepBeforeUpgrade(file: string, migration: string): void {
  const copy = path.join(path.dirname(file), `tiebreak-before-${path.basename(migration, ".sql")}.db`);
  try {
    snapshotSqlite(file, copy);
  } catch (error) {
    const message = `the database was not upgraded, since its copy ${copy} could not be made: ${errorMessage(error)}`;
    throw new TiebreakError("unavailable", "database-copy", message);
  }
  console.warn(`Upgrading the database. A copy of it as it was is kept in ${copy}`);
}

export function migrateSqlite(file: string, { only, beforeUpgrade }: Options = {}): void {
  const database = new Libsql(file);
  try {
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA journal_mode = WAL`);
    // A migration that rebuilds a table would delete its child rows, and the switch has no effect after BEGIN.
    database.exec("PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
    database.exec('CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)');
    const applied = database.prepare('SELECT "name" FROM "_Migration"').pluck().all() as string[];
    const pending = pendingMigrations("sqlite", applied).filter(({ name }) => only?.includes(name) ?? true);
    if (applied.length > 0 && pending[0]) beforeUpgrade?.(pending[0].name);
    for (const { name, sql } of pending) {
      database.exec(sql);
      database.prepare('INSERT INTO "_Migration" VALUES (?)').run(name);
    }
    if (pending.length > 0 && database.prepare("PRAGMA foreign_key_check").all().length > 0) {
      throw new Error("A migration broke a foreign key");
    }
    database.exec("COMMIT");
  } finally {
    // Closing waits for statements to be collected, and would hold the write lock until then.
    if (database.inTransaction) database.exec("ROLLBACK");
    database.close();
  }
}
