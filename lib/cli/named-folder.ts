import { statSync } from "node:fs";
import { TiebreakError } from "../contract/error.ts";
import { verdictFolderOf } from "../folder/batch/open-work-folder.ts";
import { findWorkFolder } from "../folder/search/find-batches.ts";

/** For a folder that a user named. The refusal repeats the name as it was typed. */
export function assertFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new TiebreakError("not-found", "no-directory", `no folder ${folder}`);
}

/** The work folder that DIR has, or else the one to make. */
export function workFolderFor(dir: string): string {
  assertFolder(dir);
  return findWorkFolder(dir) ?? verdictFolderOf(dir);
}
