import { closeSync, fdatasync, fstatSync, ftruncateSync, openSync, writeSync } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { readRange } from "./line-reader.ts";
import type { FolderLock } from "./lock.ts";
import { givePermissions, permissionsFor } from "./permissions.ts";
import { MATCHES, PAIRS, statWorkFile } from "./work-files.ts";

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

interface Addition {
  file: string;
  lines: string | Buffer;
}

interface Appended {
  file: string;
  descriptor: number;
  /** Before the append. */
  size: number;
  isNew: boolean;
  written: Buffer;
}

/** Cutting the file could take a judge's row with it, so these bytes become blank lines where they are. */
function blankOut({ file, size, written }: Appended): void {
  const descriptor = openSync(file, "r+");
  try {
    const added = readRange(descriptor, size, fstatSync(descriptor).size);
    const start = added.indexOf(written);
    if (start < 0 || start !== added.lastIndexOf(written)) return;
    writeSync(descriptor, Buffer.alloc(written.length, "\n"), 0, written.length, size + start);
  } finally {
    closeSync(descriptor);
  }
}

function takeBack(appended: Appended): void {
  const { file, descriptor, size, written } = appended;
  if (written.length === 0) return;
  const isOursAlone = ![PAIRS, MATCHES].includes(path.basename(file));
  if (isOursAlone && fstatSync(descriptor).size === size + written.length) ftruncateSync(descriptor, size);
  else blankOut(appended);
}

function writeAllOrNone(lock: FolderLock, additions: readonly Addition[], opened: Appended[]): void {
  try {
    for (const { file, lines } of additions) {
      lock.assertOurs();
      const isNew = !statWorkFile(file);
      const permissions = isNew && permissionsFor(file);
      const descriptor = openSync(file, "a+");
      if (permissions) givePermissions(descriptor, permissions);
      const appended: Appended = {
        file,
        descriptor,
        size: fstatSync(descriptor).size,
        isNew,
        written: Buffer.alloc(0),
      };
      opened.push(appended);
      const bytes = linesAfter(readRange(descriptor, Math.max(0, appended.size - 1), appended.size), lines);
      appended.written = bytes.subarray(0, writeSync(descriptor, bytes));
      if (appended.written.length === bytes.length) continue;
      const message = `only ${appended.written.length} of ${bytes.length} bytes fitted into ${path.basename(file)}`;
      throw Object.assign(new Error(message), { code: "ENOSPC" });
    }
  } catch (error) {
    opened.toReversed().forEach(takeBack);
    throw error;
  }
}

/**
 * Appends whole lines to each file in turn, in one write so that they cannot interleave with a judge's, and syncs them.
 * If one file cannot take all of its lines, none keeps any.
 */
export async function appendLines(lock: FolderLock, ...additions: Addition[]): Promise<void> {
  const opened: Appended[] = [];
  try {
    writeAllOrNone(
      lock,
      additions.filter(({ lines }) => lines.length > 0),
      opened,
    );
    await Promise.all(opened.map(({ descriptor }) => syncData(descriptor)));
  } finally {
    for (const { descriptor } of opened) closeSync(descriptor);
  }
  for (const { file, isNew } of opened) if (isNew) await syncFolder(path.dirname(file));
}
