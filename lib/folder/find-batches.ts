import { existsSync, readdirSync, type Dirent } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { TiebreakError } from "../contract/error.ts";
import { isSearched } from "./image-files.ts";
import { PAIRS, VERDICT, WORK_FOLDER } from "./work-files.ts";

const FOLDERS_PER_TURN = 200;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that is gone or closed to us holds no batch, and must not hide the others.
    return [];
  }
}

/** Any folder with pairs.jsonl; with only verdict.json, one of the usual name. */
export function isWorkFolder(folder: string): boolean {
  return (
    existsSync(path.join(folder, PAIRS)) ||
    (path.basename(folder) === WORK_FOLDER && existsSync(path.join(folder, VERDICT)))
  );
}

/** The work folders under a directory. Links to folders are not followed. */
export async function findWorkFolders(directory: string): Promise<string[]> {
  const found: string[] = [];
  const pending = [directory];
  for (let folder, visited = 1; (folder = pending.pop()) !== undefined; visited++) {
    if (visited % FOLDERS_PER_TURN === 0) await setImmediate();
    const isWork = isWorkFolder(folder);
    if (isWork) found.push(folder);
    if (isWork && path.basename(folder) === WORK_FOLDER) continue;
    for (const entry of entriesOf(folder)) if (isSearched(entry)) pending.push(path.join(folder, entry.name));
  }
  return found.sort();
}

/** The work folder that a command's DIR means: DIR itself, its `artwright`, or its only other one. */
export function workFolderOf(directory: string): string {
  const usual = path.join(directory, WORK_FOLDER);
  if (isWorkFolder(usual)) return usual;
  if (isWorkFolder(path.resolve(directory))) return directory;
  const others = entriesOf(directory)
    .map((entry) => path.join(directory, entry.name))
    .filter(isWorkFolder);
  if (others.length === 1) return others[0]!;
  const message =
    others.length > 1
      ? `${directory} has several work folders; name one of ${others.join(", ")}`
      : `no batch in ${directory}: it has neither ${WORK_FOLDER}/${PAIRS} nor ${WORK_FOLDER}/${VERDICT}`;
  throw new TiebreakError("not-found", "no-batch", message);
}
