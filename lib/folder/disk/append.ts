import { closeSync, fdatasync, fstatSync, openSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { readRange } from "./line-reader.ts";
import { statWorkFile } from "./work-files.ts";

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

/** Appends whole lines in one write, so that they cannot interleave with a judge's, and syncs them. */
export async function appendLines(file: string, lines: string | Buffer): Promise<void> {
  if (lines.length === 0) return;
  const isNew = !statWorkFile(file);
  const descriptor = openSync(file, "a+");
  try {
    const { size } = fstatSync(descriptor);
    const unterminated = size > 0 && readRange(descriptor, size - 1, size).toString() !== "\n";
    writeFileSync(descriptor, Buffer.concat([Buffer.from(unterminated ? "\n" : ""), Buffer.from(lines)]));
    await syncData(descriptor);
  } finally {
    closeSync(descriptor);
  }
  if (isNew) await syncFolder(path.dirname(file));
}
