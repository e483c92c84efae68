import { statSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../contract/digest.ts";
import { isWritable, JOURNAL, MATCHES, PAIRS, VERDICT } from "./work-files.ts";

// Polling these, and not watching, works on network volumes too, and costs an idle batch no handle.

/** Empty for what is not there, or cannot be looked at. */
function glance(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

/** Changes when any of a work folder's four files does. */
export function workFingerprint(workDir: string): string {
  return [PAIRS, MATCHES, JOURNAL, VERDICT].map((name) => glance(workDir + path.sep + name)).join();
}

/** Changes when one of these images does, a file comes to the batch's folder, or it becomes read-only. */
export function imageFingerprint(workDir: string, files: readonly string[]): string {
  const root = path.dirname(workDir);
  const stamps = [root, ...files.map((file) => root + path.sep + file)].map(glance);
  return sha256(`${isWritable(workDir)} ${stamps.join()}`).slice(0, 16);
}
