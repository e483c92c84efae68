import { PrismaLibSql } from "@prisma/adapter-libsql";
import Libsql from "libsql";
import { connect, type Database } from "./client.ts";
import { PrismaClient } from "./generated/sqlite/client.ts";
import { pendingMigrations } from "./migrations.ts";
import { BUSY_TIMEOUT_MS, SqliteConnection } from "./sqlite-connection.ts";

type Client = ReturnType<PrismaLibSql["createClient"]>;

class OneConnection extends PrismaLibSql {
  override createClient({ url }: { url: string }): Client {
    return new SqliteConnection(url) as unknown as Client;
  }
}

function migrate(file: string): void {
  const database = new Libsql(file);
  try {
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA journal_mode = WAL`);
    // A migration that rebuilds a table would delete its child rows, and the switch has no effect after BEGIN.
    database.exec("PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
    database.exec('CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)');
    const applied = database.prepare('SELECT "name" FROM "_Migration"').pluck().all() as string[];
    const pending = pendingMigrations("sqlite", applied);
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

export function openSqlite(file: string): Promise<Database> {
  migrate(file);
  return connect(PrismaClient, new OneConnection({ url: file }));
}
