import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { isInside } from "../../folder/disk/file-names.ts";
import { WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { isWorkFolder } from "../../folder/search/find-batches.ts";
import { workFoldersUnder } from "../../folder/search/folder-tree.ts";
import { findPlainFolders } from "../../folder/search/plain-folders.ts";

/**
 * The work folders under a directory, and those that its plain folders would have. A folder within a plain folder is
 * left out, since it is more likely to hold thumbnails or rejects than a batch of its own.
 */
export async function foldersToJudge(directory: string): Promise<string[]> {
  if (path.basename(directory) === WORK_FOLDER && isWorkFolder(directory)) return [directory];
  const plain: string[] = [];
  for (const { folder } of await findPlainFolders(directory, { visited: Infinity, found: Infinity })) {
    if (!plain.some((outer) => isInside(outer, folder))) plain.push(folder);
  }
  const found = [...(await workFoldersUnder(directory)), ...plain.map((folder) => path.join(folder, WORK_FOLDER))];
  if (found.length > 0) return found.sort();
  throw new TiebreakError(
    "not-found",
    "no-batch",
    `${directory} holds no batch, and no folder with two or more images`,
  );
}
