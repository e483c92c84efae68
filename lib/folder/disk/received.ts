import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { replaceFile } from "./replace-file.ts";
import { statWorkFile } from "./work-files.ts";

/** In a batch that was uploaded or pushed: the hash of each file that came that way, by its path in the batch's folder. */
export const RECEIVED = ".tiebreak-received";

export function wasReceived(workDir: string): boolean {
  return existsSync(path.join(workDir, RECEIVED));
}

export function receivedFiles(workDir: string): Map<string, string> {
  const file = path.join(workDir, RECEIVED);
  return new Map(statWorkFile(file) ? (JSON.parse(readFileSync(file, "utf8")) as [string, string][]) : []);
}

export async function noteReceived(workDir: string, files: Iterable<readonly [string, string]>): Promise<void> {
  const all = new Map([...receivedFiles(workDir), ...files]);
  await replaceFile(path.join(workDir, RECEIVED), JSON.stringify([...all]));
}
