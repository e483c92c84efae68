import { access, opendir } from "node:fs/promises";
import { errorMessage } from "../../contract/error.ts";
import { sqliteFile, type Database } from "../../db/database.ts";
import { explainDatabaseFailure } from "../../db/failure.ts";
import { log } from "../../log/log.ts";

const PATIENCE_MS = 3000;

export type Checks = Record<"database" | "folders", boolean>;

interface Places {
  directories: readonly string[];
  dataDir: string;
  databaseUrl?: string;
}

/** Gives up on a job that hangs, as one on a lost network volume does. */
export function inTime<Result>(job: Promise<Result>, ms: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer within ${ms / 1000} seconds`)), ms);
    job.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Callers share a probe that is under way, so that one which hangs takes no further thread or connection. */
function watched(check: keyof Checks, probe: () => Promise<unknown>): () => Promise<boolean> {
  let underWay: Promise<unknown> | undefined;
  let lastCause: string | null = null;
  return async () => {
    underWay ??= probe().finally(() => (underWay = undefined));
    const cause = await inTime(underWay, PATIENCE_MS).then(
      () => null,
      (error: unknown) => errorMessage(explainDatabaseFailure(error)),
    );
    if (cause !== null && cause !== lastCause) log.error("not ready", { check, cause });
    if (cause === null && lastCause !== null) log.info("ready again", { check });
    lastCause = cause;
    return cause === null;
  };
}

/** Whether the database answers, and each served folder can be listed. The causes go to the log alone. */
export function readiness(db: Database, { directories, dataDir, databaseUrl }: Places): () => Promise<Checks> {
  const askDatabase = watched("database", async () => {
    // SQLite goes on with a file that was deleted, and loses all that it is given.
    if (!databaseUrl) await access(sqliteFile(dataDir));
    await db.sql.rows`SELECT 1 FROM "User" LIMIT 1`;
  });
  const listFolders = watched("folders", async () => {
    for (const directory of directories) {
      const listing = await opendir(directory);
      await listing.read().finally(() => listing.close());
    }
  });
  return async () => {
    const [database, folders] = await Promise.all([askDatabase(), listFolders()]);
    return { database, folders };
  };
}
