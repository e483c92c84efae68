import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { replaceFile } from "./replace-file.ts";
import { ARCHIVED, explainWriteFailure } from "./work-files.ts";

export function isMarkedArchived(workDir: string): boolean {
  return existsSync(path.join(workDir, ARCHIVED));
}

/** Says whether that changed anything. It reads none of the batch, so a broken one can be put away too. */
export async function markArchived(workDir: string, isArchived: boolean): Promise<boolean> {
  if (isMarkedArchived(workDir) === isArchived) return false;
  const file = path.join(workDir, ARCHIVED);
  try {
    await (isArchived ? replaceFile(file, "") : rm(file, { force: true }));
    return true;
  } catch (error) {
    throw explainWriteFailure(error, workDir);
  }
}
