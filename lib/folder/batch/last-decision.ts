import { statSync } from "node:fs";
import path from "node:path";
import { JOURNAL, MATCHES } from "../disk/work-files.ts";
import type { Batch } from "./batch.ts";

/**
 * A time, in milliseconds since 1970, after which people have decided nothing here; null if they never have. The
 * files' own dates are used, since the times in their rows name no zone.
 */
export function lastDecisionAt({ workDir, reviewed }: Batch): number | null {
  if (!reviewed) return null;
  const modified = (name: string): number =>
    statSync(path.join(workDir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.max(modified(JOURNAL), modified(MATCHES));
}
