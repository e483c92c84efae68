import {
  closeSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  statSync,
  unlinkSync,
} from "node:fs";
import path from "node:path";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { appendLines, syncFolder } from "../disk/append.ts";
import { readRange } from "../disk/line-reader.ts";
import type { FolderLock } from "../disk/lock.ts";
import { onceReleased } from "../disk/replace-file.ts";
import { MATCHES, statWorkFile } from "../disk/work-files.ts";

// A judge that opened matches.jsonl before it was replaced goes on writing to the old file. That file is kept under a
// second name, `<id>.<carried>.jsonl`, which says how many of its bytes the new file has. While more are carried over
// the name is `<id>.<carried>.<end>.<mark>.jsonl`: bytes up to `end` are being appended, at `mark` or later.
export const KEPT_FOLDER = "kept";
const KEPT_NAME = /^([\w-]+)\.(\d+)(?:\.(\d+)\.(\d+))?\.jsonl$/;
/** What FAT, exFAT and some network shares answer, on Linux, macOS and Windows. */
const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "EISDIR"];

interface Kept {
  file: string;
  id: string;
  carried: number;
  underway: { end: number; mark: number } | null;
}

function keptFile(workDir: string, ...parts: (string | number)[]): string {
  return path.join(workDir, KEPT_FOLDER, `${parts.join(".")}.jsonl`);
}

function bytesOf(file: string, start: number, end: number = statSync(file).size): Buffer {
  const descriptor = openSync(file, "r");
  try {
    return readRange(descriptor, start, end);
  } finally {
    closeSync(descriptor);
  }
}

function listKept(workDir: string): Kept[] {
  const folder = path.join(workDir, KEPT_FOLDER);
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [, id, carried, end, mark] = KEPT_NAME.exec(entry.name) ?? [];
    if (!id || !entry.isFile()) return [];
    const underway = end ? { end: Number(end), mark: Number(mark) } : null;
    return [{ file: path.join(folder, entry.name), id, carried: Number(carried), underway }];
  });
}

function gainedLines({ file, carried }: Kept): Buffer {
  const gained = bytesOf(file, carried);
  return gained.subarray(0, gained.lastIndexOf("\n") + 1);
}

/** Gives matches.jsonl its second name, before it is replaced by a file that has its first `carried` bytes. */
export async function keepMatches(workDir: string, lock: FolderLock, id: string, carried: number): Promise<void> {
  const folder = path.join(workDir, KEPT_FOLDER);
  lock.assertOurs();
  if (!existsSync(folder)) mkdirSync(folder);
  if (!lstatSync(folder).isDirectory()) throw new Error(`${folder} must be a plain folder`);
  try {
    linkSync(path.join(workDir, MATCHES), keptFile(workDir, id, carried));
  } catch (error) {
    if (!NO_HARD_LINKS.includes(errorCode(error) ?? "")) throw error;
    const message = `${workDir} is on a disk without hard links, so a judge's rows could be lost; copy the batch to another`;
    throw new TiebreakError("conflict", "no-hard-links", message);
  }
  await syncFolder(folder);
}

export function hasRowsToCarry(workDir: string): boolean {
  try {
    return listKept(workDir).some((kept) => kept.underway !== null || gainedLines(kept).length > 0);
  } catch {
    // Another process renamed a file between the listing and the look: it is carrying them over.
    return false;
  }
}

/** Appends, exactly once, the rows that replaced files have gained. The caller has the folder's lock. */
export async function carryOver(workDir: string, lock: FolderLock): Promise<void> {
  const change = (file: string, step: () => void): Promise<void> =>
    onceReleased(file, async () => {
      lock.assertOurs();
      step();
    });
  const matches = path.join(workDir, MATCHES);
  for (const kept of listKept(workDir)) {
    const live = statWorkFile(matches);
    if (live?.ino === statSync(kept.file, { bigint: true }).ino) {
      // The process died before it replaced the file.
      await change(matches, () => unlinkSync(kept.file));
      continue;
    }
    const lines = kept.underway ? bytesOf(kept.file, kept.carried, kept.underway.end) : gainedLines(kept);
    if (lines.length === 0) continue;
    const end = kept.carried + lines.length;
    const mark = kept.underway?.mark ?? Number(live?.size ?? 0);
    const underway = keptFile(workDir, kept.id, kept.carried, end, mark);
    await change(kept.file, () => renameSync(kept.file, underway));
    await syncFolder(path.dirname(underway));
    if (!(kept.underway && live && bytesOf(matches, mark).includes(lines)))
      await appendLines(lock, { file: matches, lines });
    await change(underway, () => renameSync(underway, keptFile(workDir, kept.id, end)));
  }
}
