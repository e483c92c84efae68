import { copyFileSync, existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { copyDatabase } from "../copy.ts";
import { assertPostgresUrl, openDatabase, sqliteFile, type Database } from "../database.ts";
import { inspectPostgres } from "../postgres.ts";
import { snapshotSqlite } from "../sqlite-snapshot.ts";
import { snapshotPostgres } from "./postgres-snapshot.ts";
import { assertNotOpen, filesOf } from "./sqlite-file.ts";

/** A database as a whole: what a backup copies, and a restore replaces. */
export interface Store {
  kind: "sqlite" | "postgres";
  /** For messages. */
  name: string;
  /** Writes one state of it as a SQLite file. It changes nothing, and servers may be running. */
  snapshot(copy: string): Promise<void>;
  /** Whether it holds anything. Refuses if a server is using it. */
  inspect(): Promise<boolean>;
  /** Copies a database that cannot be read into a folder, byte for byte. Only a file can be kept so. */
  keepDamaged?(folder: string): void;
  /** All or nothing, with the database that is in another data directory on the same disk. */
  replaceWith(stagingDir: string): Promise<void>;
}

export async function withDatabase<Result>(
  opening: Promise<Database>,
  job: (db: Database) => Promise<Result>,
): Promise<Result> {
  const db = await opening;
  return job(db).finally(() => db.$disconnect());
}

function sqliteStore(file: string): Store {
  return {
    kind: "sqlite",
    name: file,
    async snapshot(copy) {
      if (!existsSync(file)) {
        const message = `no ${file}; give the server's --data, or its DATABASE_URL if it runs on PostgreSQL`;
        throw new TiebreakError("not-found", "database", message);
      }
      snapshotSqlite(file, copy);
    },
    async inspect() {
      if (!existsSync(file)) return false;
      assertNotOpen(file);
      return true;
    },
    keepDamaged(folder) {
      for (const part of filesOf(file).filter(existsSync))
        copyFileSync(part, path.join(folder, `damaged-${path.basename(part)}`));
    },
    async replaceWith(stagingDir) {
      const whole = path.join(stagingDir, "whole.db");
      snapshotSqlite(sqliteFile(stagingDir), whole);
      await this.inspect();
      // The old log would be played into the new file.
      for (const beside of filesOf(file).slice(1)) rmSync(beside, { force: true });
      renameSync(whole, file);
    },
  };
}

function postgresStore(url: string): Store {
  assertPostgresUrl(url);
  return {
    kind: "postgres",
    name: "the PostgreSQL database",
    snapshot: (copy) => snapshotPostgres(url, copy),
    inspect: () => inspectPostgres(url),
    async replaceWith(stagingDir) {
      await withDatabase(openDatabase(stagingDir), (staged) =>
        withDatabase(openDatabase("", url), (db) => copyDatabase(staged, db, true)),
      );
    },
  };
}

export function storeOf(dataDir: string, url?: string): Store {
  return url ? postgresStore(url) : sqliteStore(sqliteFile(dataDir));
}
