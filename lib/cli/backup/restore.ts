import path from "node:path";
import { storeOf } from "../../db/backup/stores.ts";
import type { Move } from "../../runtime/backup/moved-paths.ts";
import { restoreBackup } from "../../runtime/backup/restore-backup.ts";
import { assertFolder } from "../named-folder.ts";
import { printResult, printWarnings } from "../output.ts";
import { dataDirectory } from "../serve-folders.ts";

interface Options {
  data?: string;
  moved?: Move[];
  overwrite?: boolean;
  databaseOnly?: boolean;
}

export async function restore(source: string, { data, moved = [], ...choices }: Options): Promise<void> {
  assertFolder(source);
  const dataDir = dataDirectory(data || undefined);
  const store = storeOf(dataDir, process.env.DATABASE_URL);
  const { warnings, ...restored } = await restoreBackup(path.resolve(source), {
    dataDir,
    store,
    moves: moved,
    ...choices,
  });
  printWarnings(warnings);
  printResult({ database: store.kind, ...restored });
}
