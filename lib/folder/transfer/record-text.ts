import { readFileSync } from "node:fs";
import path from "node:path";
import type { Batch } from "../batch/batch.ts";
import { appendLines } from "../disk/append.ts";
import { statWorkFile } from "../disk/work-files.ts";

// Rows travel between folders as text, so that a key or a number that Tiebreak does not know arrives as it was written.

export function linesIn(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export function textOfLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

export function recordLines({ workDir }: Batch, name: string): string[] {
  const file = path.join(workDir, name);
  return statWorkFile(file) ? linesIn(readFileSync(file, "utf8")) : [];
}

/** All of them, or none. Call it in a write. */
export async function appendRecordLines(batch: Batch, byFile: Record<string, readonly string[]>): Promise<void> {
  const additions = Object.entries(byFile).map(([name, lines]) => ({
    file: path.join(batch.workDir, name),
    lines: textOfLines(lines),
  }));
  await appendLines(batch.lock, ...additions);
  await batch.catchUp();
}
