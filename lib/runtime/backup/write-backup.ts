import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import release from "../../../package.json" with { type: "json" };
import { TiebreakError } from "../../contract/error.ts";
import { checkSqlite } from "../../db/backup/sqlite-file.ts";
import type { Store } from "../../db/backup/stores.ts";
import { sqliteFile } from "../../db/database.ts";
import { syncFolder } from "../../folder/disk/append.ts";
import { hashFile } from "../../folder/disk/file-hashes.ts";
import { isInside, relativeFile } from "../../folder/disk/file-names.ts";
import { workFoldersUnder } from "../../folder/search/folder-tree.ts";
import { copyWorkFolder } from "../../folder/transfer/work-folder-copy.ts";
import { FORMAT, MANIFEST, type Manifest } from "./manifest.ts";
import { realPathOf } from "./moved-paths.ts";

export interface WorkFolder {
  directory: string;
  workDir: string;
}

export async function saveDatabase(target: string, store: Store): Promise<Manifest["database"]> {
  const copy = sqliteFile(target);
  await store.snapshot(copy);
  return { from: store.kind, rows: checkSqlite(copy), sha256: await hashFile(copy) };
}

/** Adds the work folders to a backup, and then the manifest that says it is whole. */
export async function finishBackup(
  target: string,
  database: Manifest["database"],
  folders: readonly WorkFolder[],
): Promise<Manifest> {
  const directories = [...new Set(folders.map(({ directory }) => directory))];
  const workFolders: Manifest["workFolders"] = [];
  for (const { directory, workDir } of folders) {
    // A batch may be deleted while others are copied.
    if (!existsSync(workDir)) continue;
    const copy = path.posix.join(
      "batches",
      String(directories.indexOf(directory) + 1),
      relativeFile(directory, workDir),
    );
    workFolders.push({ directory, workDir, copy, files: await copyWorkFolder(workDir, path.join(target, copy)) });
  }
  const manifest: Manifest = {
    format: FORMAT,
    release: release.version,
    createdAt: new Date().toISOString(),
    database,
    workFolders,
  };
  await writeFile(path.join(target, MANIFEST), `${JSON.stringify(manifest, null, 1)}\n`, { flush: true });
  await syncFolder(target);
  return manifest;
}

async function foldersToKeep(directories: readonly string[]): Promise<WorkFolder[]> {
  const found = new Map<string, WorkFolder>();
  for (const directory of directories) {
    for (const workDir of await workFoldersUnder(directory)) {
      if (!found.has(workDir)) found.set(workDir, { directory, workDir });
    }
  }
  return [...found.values()];
}

function assertUsable(target: string, directories: readonly string[]): void {
  const around = directories.find((directory) => isInside(directory, realPathOf(target)));
  if (around) {
    const message = `${target} is inside ${around}, where a server would take the copies for batches; choose another place`;
    throw new TiebreakError("invalid", "backup-target", message);
  }
  const stats = statSync(target, { throwIfNoEntry: false });
  if (stats && !(stats.isDirectory() && readdirSync(target).every((name) => name === "lost+found"))) {
    throw new TiebreakError("conflict", "backup-target", `${target} is there already; name a new or an empty folder`);
  }
}

/** Copies the database, and the work folders under the directories, while servers and judges go on. */
export async function writeBackup(target: string, store: Store, directories: readonly string[]): Promise<Manifest> {
  assertUsable(target, directories);
  const made = mkdirSync(target, { recursive: true, mode: 0o700 });
  try {
    // The database first: a folder may hold rulings that its database has not heard of, but must lack none that it has.
    const database = await saveDatabase(target, store);
    return await finishBackup(target, database, await foldersToKeep(directories));
  } catch (error) {
    const written = made ? [target] : [sqliteFile(target), path.join(target, "batches"), path.join(target, MANIFEST)];
    for (const each of written) rmSync(each, { recursive: true, force: true });
    throw error;
  }
}
