import { existsSync } from "node:fs";
import { TiebreakError } from "../contract/error.ts";
import { copyDatabase } from "../db/copy.ts";
import { openDatabase, sqliteFile } from "../db/database.ts";
import { printResult } from "./output.ts";
import { dataDirectory } from "./serve-folders.ts";

/** The URL comes from the environment, where other users of the machine cannot read its password. */
export async function copyToPostgres(options: { data?: string }): Promise<void> {
  const url = process.env.DATABASE_URL;
  if (!url) throw new TiebreakError("invalid", "database", "set DATABASE_URL to the PostgreSQL database to copy into");
  const dataDir = dataDirectory(options.data);
  if (!existsSync(sqliteFile(dataDir))) throw new TiebreakError("not-found", "database", `no ${sqliteFile(dataDir)}`);
  const [sqlite, postgres] = [await openDatabase(dataDir), await openDatabase(dataDir, url)];
  try {
    printResult({ copied: await copyDatabase(sqlite, postgres) });
  } finally {
    await Promise.all([sqlite.$disconnect(), postgres.$disconnect()]);
  }
}
