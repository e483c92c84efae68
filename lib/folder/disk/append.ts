import { closeSync, fdatasync, fstatSync, ftruncateSync, openSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { readRange } from "./line-reader.ts";
import { JOURNAL, statWorkFile } from "./work-files.ts";

const syncData = promisify(fdatasync);

/** Makes a new name in a folder outlast a power cut. Windows can neither do this nor needs it. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** The bytes that add lines to a file that ends in `end`, whose last line may lack its newline. */
export function linesAfter(end: Buffer, lines: string | Buffer): Buffer {
  const isUnterminated = lines.length > 0 && end.length > 0 && end.subarray(-1).toString() !== "\n";
  return Buffer.concat([Buffer.from(isUnterminated ? "\n" : ""), Buffer.from(lines)]);
}

export interface Addition {
  file: string;
  lines: string | Buffer;
}

/**
 * Appends whole lines to each file in turn, in one write so that they cannot interleave with a judge's, and syncs them.
 * If a file cannot take its lines, review.jsonl does not keep its own.
 */
export async function appendLines(...additions: Addition[]): Promise<void> {
  const opened: { file: string; descriptor: number; size: number; isNew: boolean }[] = [];
  try {
    try {
      for (const { file, lines } of additions.filter(({ lines }) => lines.length > 0)) {
        const isNew = !statWorkFile(file);
        const descriptor = openSync(file, "a+");
        const { size } = fstatSync(descriptor);
        opened.push({ file, descriptor, size, isNew });
        writeFileSync(descriptor, linesAfter(readRange(descriptor, Math.max(0, size - 1), size), lines));
      }
    } catch (error) {
      for (const { file, descriptor, size } of opened)
        if (path.basename(file) === JOURNAL) ftruncateSync(descriptor, size);
      throw error;
    }
    await Promise.all(opened.map(({ descriptor }) => syncData(descriptor)));
  } finally {
    for (const { descriptor } of opened) closeSync(descriptor);
  }
  for (const { file, isNew } of opened) if (isNew) await syncFolder(path.dirname(file));
}
