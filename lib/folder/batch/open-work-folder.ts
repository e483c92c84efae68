import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { explainWriteFailure, PAIRS, WORK_FOLDER } from "../disk/work-files.ts";
import { Batch } from "./batch.ts";

/** The work folder that DIR means to `verdict init` and `validate`. It need not exist. */
export function verdictFolderOf(directory: string): string {
  const usual = path.join(directory, WORK_FOLDER);
  if (existsSync(usual)) return usual;
  const isWorkFolder =
    path.basename(path.resolve(directory)) === WORK_FOLDER || existsSync(path.join(directory, PAIRS));
  return isWorkFolder ? directory : usual;
}

/** Null if the folder has no pairs.jsonl, or is not there. */
export async function openPairs(workDir: string): Promise<Batch | null> {
  return existsSync(path.join(workDir, PAIRS)) ? Batch.open(workDir) : null;
}

export async function openOrCreate(workDir: string): Promise<Batch> {
  try {
    mkdirSync(workDir, { recursive: true });
  } catch (error) {
    throw explainWriteFailure(error, path.dirname(path.resolve(workDir)));
  }
  return Batch.open(workDir);
}
