import { existsSync, readdirSync, type Dirent } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { PAIRS, VERDICT, WORK_FOLDER } from "../disk/work-files.ts";

export function entriesOf(folder: string): Dirent[] {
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

/** The work folder that a command's DIR means: DIR itself, its `artwright`, or its only other one. */
export function findWorkFolder(directory: string): string | undefined {
  const usual = path.join(directory, WORK_FOLDER);
  if (isWorkFolder(usual)) return usual;
  if (isWorkFolder(path.resolve(directory))) return directory;
  const others = entriesOf(directory)
    .map((entry) => path.join(directory, entry.name))
    .filter(isWorkFolder);
  if (others.length < 2) return others[0];
  const message = `${directory} has several work folders; name one of ${others.join(", ")}`;
  throw new TiebreakError("invalid", "several-batches", message);
}

export function workFolderOf(directory: string): string {
  const found = findWorkFolder(directory);
  if (found !== undefined) return found;
  const message = `no batch in ${directory}: it has neither ${WORK_FOLDER}/${PAIRS} nor ${WORK_FOLDER}/${VERDICT}`;
  throw new TiebreakError("not-found", "no-batch", message);
}
