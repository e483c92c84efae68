import path from "node:path";
import { storeOf } from "../../db/backup/stores.ts";
import { writeBackup } from "../../runtime/backup/write-backup.ts";
import { printResult, printWarnings } from "../output.ts";
import { dataDirectory, servedDirectory } from "../serve-folders.ts";

export async function backup(target: string, options: { data?: string; batches?: string[] }): Promise<void> {
  const directories = (options.batches ?? []).map(servedDirectory);
  // A mistyped one is not made.
  const dataDir = options.data ? path.resolve(options.data) : dataDirectory(undefined);
  const store = storeOf(dataDir, process.env.DATABASE_URL);
  const { database, workFolders } = await writeBackup(path.resolve(target), store, directories);
  if (directories.length > 0 && workFolders.length === 0)
    printWarnings([`no batch is under ${directories.join(", ")}`]);
  printResult({
    backup: path.resolve(target),
    database: store.kind,
    rows: database?.rows,
    workFolders: workFolders.length,
  });
}
