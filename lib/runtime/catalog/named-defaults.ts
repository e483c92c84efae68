import path from "node:path";
import type { Database } from "../../db/database.ts";
import { putSetting } from "../../db/tables/settings.ts";
import { inodeOf } from "../../folder/search/folder-traits.ts";
import { FolderNames, foldersAbove, pathScope } from "../../review/folder-scopes.ts";
import { FOLDER_INODE } from "../../review/settings.ts";
import { idFromPath } from "./places.ts";

const BY_NAME = "folder:";

interface IndexedBatch {
  name: string;
  /** The batch's folder and those above it, as far as its name goes, and then the directory that was served. */
  folders: string[];
}

/** Release 0.1 indexed a batch under the hash of its work folder's path, which tells the right guess at that path. */
async function indexedBatches(db: Database, directories: readonly string[]): Promise<IndexedBatch[]> {
  const rows = await db.batchIndex.findMany({ select: { id: true, summary: true, hashes: true } });
  return rows.flatMap(({ id, summary, hashes }) => {
    const { name, work } = JSON.parse(summary) as { name: string; work: string };
    const images = (JSON.parse(hashes) as [string, unknown][]).map(([file]) => file);
    const guesses = [
      ...directories.flatMap((served) => [path.join(served, name), served]),
      ...images.flatMap(foldersAbove),
    ];
    const root = guesses.find((guess) => idFromPath(path.join(guess, work)) === id);
    return root ? [{ name, folders: [root, ...foldersAbove(root)].slice(0, name.split("/").length + 1) }] : [];
  });
}

/** The folders that had this name. One that held no batch is looked for under the directories that were served. */
function foldersOnceCalled(name: string, batches: IndexedBatch[], directories: readonly string[]): string[] {
  const inside = batches.filter((batch) => `${batch.name}/`.startsWith(`${name}/`));
  if (inside.length > 0) return [...new Set(inside.map(({ folders }) => folders.at(-1 - name.split("/").length)!))];
  const served = batches.length > 0 ? [...new Set(batches.map(({ folders }) => folders.at(-1)!))] : directories;
  return new FolderNames(served).foldersCalled(name);
}

/** Release 0.1 stored a folder's defaults under its name. Call this before the index is brought up to date. */
export async function placeNamedDefaults(db: Database, directories: readonly string[]): Promise<void> {
  const named = await db.setting.findMany({ where: { scope: { startsWith: BY_NAME } } });
  if (named.length === 0) return;
  const batches = await indexedBatches(db, directories);
  await db.sql.transaction(async (sql) => {
    for (const { scope, name, value } of named) {
      for (const folder of foldersOnceCalled(scope.slice(BY_NAME.length), batches, directories)) {
        await putSetting(sql, name, pathScope(folder), JSON.parse(value));
        await putSetting(sql, FOLDER_INODE, pathScope(folder), inodeOf(folder));
      }
      await putSetting(sql, name, scope, undefined);
    }
  });
}
