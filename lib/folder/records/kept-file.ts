import { closeSync, lstatSync, openSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../../contract/digest.ts";
import { readRange } from "../disk/line-reader.ts";
import { statWorkFile } from "../disk/work-files.ts";

// A judge that opened matches.jsonl before it was replaced goes on writing to the old file. That file is kept under a
// second name, `<id>_<seal>.<carried>.jsonl`, which says how many of its bytes the new file has. While more are carried
// over the name ends in `.<carried>.<end>.<mark>.jsonl`: bytes up to `end` are being appended, at `mark` or later.
// The seal ties those offsets to the very file that they were measured in. Version 0.1 wrote none.
export const KEPT_FOLDER = "kept";
const KEPT_NAME = /^([\w-]+?)(?:_(\w+))?\.(\d+)(?:\.(\d+)\.(\d+))?\.jsonl$/;
const SEALED_BYTES = 256;

export interface KeptFile {
  file: string;
  id: string;
  seal: string | undefined;
  carried: number;
  underway: { end: number; mark: number } | null;
}

export function bytesOf(file: string, start: number, end: number = statSync(file).size): Buffer {
  const descriptor = openSync(file, "r");
  try {
    return readRange(descriptor, start, end);
  } finally {
    closeSync(descriptor);
  }
}

function sealOf(file: string, carried: number): string {
  const lastBytes = bytesOf(file, Math.max(0, carried - SEALED_BYTES), carried);
  return sha256(`${statSync(file, { bigint: true }).ino} ${lastBytes.toString("hex")}`).slice(0, 12);
}

export function isSealed({ file, seal, carried }: KeptFile): boolean {
  return seal === sealOf(file, carried);
}

/** The name in kept/ for a file with these offsets. */
export function keptName({ file, id, carried, underway }: Omit<KeptFile, "seal">): string {
  return `${id}_${sealOf(file, carried)}.${carried}${underway ? `.${underway.end}.${underway.mark}` : ""}.jsonl`;
}

export function listKept(workDir: string): KeptFile[] {
  const folder = path.join(workDir, KEPT_FOLDER);
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [, id, seal, carried, end, mark] = KEPT_NAME.exec(entry.name) ?? [];
    if (!id || !entry.isFile()) return [];
    const underway = end ? { end: Number(end), mark: Number(mark) } : null;
    return [{ file: path.join(folder, entry.name), id, seal, carried: Number(carried), underway }];
  });
}

/** Where the first whole row of `file` begins that `matches` does not have as often, whatever their line ends. */
export function firstRowLacking(file: string, matches: string): number | null {
  const unmatched = new Map<string, number>();
  for (const line of statWorkFile(matches) ? readFileSync(matches, "utf8").split("\n") : []) {
    unmatched.set(line.trim(), (unmatched.get(line.trim()) ?? 0) + 1);
  }
  const bytes = readFileSync(file);
  for (let start = 0, end; (end = bytes.indexOf("\n", start) + 1) > 0; start = end) {
    const row = bytes.toString("utf8", start, end).trim();
    const left = unmatched.get(row) ?? 0;
    // Restating drops the earlier `restate` rows.
    if (left === 0 && row !== "" && !row.includes('"restate"')) return start;
    unmatched.set(row, Math.max(0, left - 1));
  }
  return null;
}
