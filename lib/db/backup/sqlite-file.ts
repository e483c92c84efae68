import Libsql from "libsql";
import { errorCode, errorMessage, TiebreakError } from "../../contract/error.ts";
import { servedError } from "../failure.ts";

/** SQLite's names for a database and for what lies beside it while it is open, or after a crash. */
export function filesOf(file: string): string[] {
  return [file, `${file}-wal`, `${file}-shm`];
}

export function tablesOf(database: Libsql.Database): string[] {
  const query =
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> '_Migration'";
  return (database.prepare(query).pluck().all() as string[]).sort();
}

/** Reads every page and checks every reference. Gives the number of rows in each table. */
export function checkSqlite(file: string): Record<string, number> {
  const database = new Libsql(file);
  const first = (query: string): unknown => database.prepare(query).pluck().all()[0];
  try {
    const finding = first("PRAGMA integrity_check");
    if (finding !== "ok") throw new Error(String(finding));
    if (first("PRAGMA foreign_key_check")) throw new Error("a row refers to one that is not there");
    if (!first('SELECT "name" FROM "_Migration"')) throw new Error("it has no tables of Tiebreak's");
    const counts = tablesOf(database).map(
      (table) => [table, Number(first(`SELECT count(*) FROM "${table}"`))] as const,
    );
    return Object.fromEntries(counts);
  } catch (error) {
    throw new TiebreakError("unreadable", "database-damaged", `the database is damaged: ${errorMessage(error)}`);
  } finally {
    database.close();
  }
}

/** In WAL mode each open connection has a shared lock, so only the last can have the file to itself. */
export function assertNotOpen(file: string): void {
  const database = new Libsql(file);
  try {
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK");
  } catch (error) {
    // Any other failure is of a damaged file, which is what a restore is for.
    if (errorCode(error)?.startsWith("SQLITE_BUSY")) throw servedError();
  } finally {
    database.close();
  }
}
