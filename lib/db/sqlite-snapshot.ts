import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import Libsql from "libsql";
import { BUSY_TIMEOUT_MS } from "./sqlite-connection.ts";

/**
 * Writes one committed state of a database to a single file, whole or not at all, while others go on writing. A plain
 * copy would lack the commits that are still in the `-wal` file.
 */
export function snapshotSqlite(file: string, copy: string): void {
  const draft = `${copy}.partial`;
  const database = new Libsql(file);
  try {
    // It holds the key that signs cookies. SQLite fills a file that is there and empty.
    writeFileSync(draft, "", { mode: 0o600 });
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    // With no bound value, since a prepared statement would keep the connection open after `close`.
    database.exec(`VACUUM INTO '${draft.replaceAll("'", "''")}'`);
    const descriptor = openSync(draft, "r+");
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(draft, copy);
  } finally {
    database.close();
    rmSync(draft, { force: true });
  }
}
