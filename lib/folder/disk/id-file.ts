import { readFileSync } from "node:fs";
import path from "node:path";
import { replaceFile } from "./replace-file.ts";
import { statWorkFile } from "./work-files.ts";

/** Holds the id under which servers know a batch. The leading dot keeps it out of bundles. */
export const ID_FILE = ".tiebreak-id";

const LARGEST_BYTES = 100;

/** Null if the file is absent, or holds anything but an id. */
export function readIdFile(workDir: string): string | null {
  const file = path.join(workDir, ID_FILE);
  try {
    const stats = statWorkFile(file);
    const text = stats && stats.size <= LARGEST_BYTES ? readFileSync(file, "utf8").trim() : "";
    return /^[0-9a-f]{16}$/.test(text) ? text : null;
  } catch {
    return null;
  }
}

export async function writeIdFile(workDir: string, id: string): Promise<void> {
  await replaceFile(path.join(workDir, ID_FILE), `${id}\n`);
}
