import { readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { hashFile, statFile } from "../disk/file-hashes.ts";
import { isInside, relativeFile } from "../disk/file-names.ts";
import { ID_FILE } from "../disk/id-file.ts";
import { FolderLock } from "../disk/lock.ts";
import { noteReceived, RECEIVED, receivedFiles, wasReceived } from "../disk/received.ts";
import { ARCHIVED, explainWriteFailure, RECORDS } from "../disk/work-files.ts";
import { KEPT_FOLDER } from "../records/kept-file.ts";
import { entriesOf, isWorkFolder } from "../search/find-batches.ts";

function workFoldersIn(root: string): string[] {
  return entriesOf(root)
    .map(({ name }) => path.join(root, name))
    .filter(isWorkFolder);
}

/** The plain files under a folder, leaving out the batches that are nested in it. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return workFoldersIn(file).length > 0 ? [] : filesUnder(file);
    return entry.isFile() ? [file] : [];
  });
}

/** For a batch that is still being staged, and so holds nothing but what was sent. */
export async function markReceived(workDir: string): Promise<void> {
  const root = path.dirname(workDir);
  const files: [string, string][] = [];
  for (const file of filesUnder(root)) files.push([relativeFile(root, file), await hashFile(file)]);
  await noteReceived(workDir, files);
}

function removeIfEmpty(folder: string): void {
  for (const entry of entriesOf(folder)) if (entry.isDirectory()) removeIfEmpty(path.join(folder, entry.name));
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

async function removeReceivedFiles(workDir: string): Promise<void> {
  const root = path.dirname(workDir);
  // Another judge's work on the same images still needs them.
  const ours = workFoldersIn(root).length > 1 ? workDir : root;
  const records = RECORDS.map((name) => path.join(workDir, name));
  for (const [name, sha256] of receivedFiles(workDir)) {
    const file = path.join(root, name);
    const isAsReceived = statFile(file) && realpathSync.native(file) === file && (await hashFile(file)) === sha256;
    if (isAsReceived && isInside(ours, file) && !records.includes(file)) rmSync(file);
  }
}

/** Deletes a batch that was uploaded or pushed. Gives the files that stay, since they came another way or have changed. */
export async function deleteReceived(workDir: string): Promise<string[]> {
  if (!wasReceived(workDir)) {
    const message =
      "this batch was neither uploaded nor pushed, so its files are not Tiebreak's to delete; archive it instead";
    throw new TiebreakError("conflict", "not-received", message);
  }
  const root = path.dirname(workDir);
  try {
    // The images first, so that after a crash the batch is still listed and can be deleted again.
    await new FolderLock(workDir).run(async () => {
      await removeReceivedFiles(workDir);
      for (const name of [KEPT_FOLDER, ...RECORDS, ARCHIVED, ID_FILE, RECEIVED]) {
        rmSync(path.join(workDir, name), { recursive: true, force: true });
      }
    });
    const left = filesUnder(root).map((file) => relativeFile(root, file));
    removeIfEmpty(root);
    return left;
  } catch (error) {
    throw explainWriteFailure(error, workDir);
  }
}
