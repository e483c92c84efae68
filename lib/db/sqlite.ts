import type { Client, Config, Transaction } from "@libsql/client";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import Libsql from "libsql";
import { PrismaClient } from "./generated/sqlite/client.ts";
import { pendingMigrations } from "./migrations.ts";

const BUSY_TIMEOUT_MS = 10_000;

/**
 * The stock adapter opens a connection for each transaction, and waits for no other process. This one keeps a single
 * connection, which is safe because the adapter lets nothing else run on it until the transaction ends.
 *
 * Waiting for the disk blocks the thread, so only a transaction does it, and with that makes all earlier writes safe.
 * A lone statement, such as a lease, outlasts a crash but perhaps not a power cut.
 */
class OneConnection extends PrismaLibSql {
  override createClient(config: Config): Client {
    const client = super.createClient({ ...config, timeout: BUSY_TIMEOUT_MS });
    const stopSyncing = (): Promise<unknown> => client.execute("PRAGMA synchronous = NORMAL");
    void stopSyncing();
    client.transaction = async (): Promise<Transaction> => {
      await client.execute("PRAGMA synchronous = FULL");
      // Taking the write lock first, since SQLite does not wait for a reader's upgrade.
      await client.execute("BEGIN IMMEDIATE");
      const rollback = (): Promise<unknown> => client.execute("ROLLBACK").then(stopSyncing);
      const commit = async (): Promise<void> => {
        try {
          await client.execute("COMMIT");
        } catch (error) {
          await rollback().catch(() => undefined);
          throw error;
        }
        await stopSyncing();
      };
      return { execute: client.execute.bind(client), commit, rollback } as unknown as Transaction;
    };
    return client;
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

export function openSqlite(file: string): PrismaClient {
  migrate(file);
  return new PrismaClient({
    // The client takes the decoded text for the path. A true file URL of a Windows share has a host, which it refuses.
    adapter: new OneConnection({ url: `file:${encodeURIComponent(file)}` }),
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  });
}
