import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { formatLine } from "../../contract/new-rows.ts";
import { parseLine } from "../../contract/parsing/parse-line.ts";
import { matchRowSchema, type MatchRow } from "../../contract/rows.ts";
import { restatementOf, type Restatement } from "../../ranking/restate.ts";
import { syncFolder } from "../disk/append.ts";
import { isJson } from "../disk/line-reader.ts";
import { replaceFile } from "../disk/replace-file.ts";
import { judgeAppendingError, keepsChangingError, MATCHES, statWorkFile } from "../disk/work-files.ts";
import type { RecordSource } from "./record-source.ts";
import { Writer } from "./writer.ts";

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
/** How long the file must have been left alone by a judge that was seen writing, and how long it is always watched. */
const QUIET_MS = 1500;
const WATCH_MS = 150;
const ATTEMPTS = 3;

/** The bytes of matches.jsonl with these `restate` rows on top, in place of any earlier ones. */
export function withRestatement(matches: Buffer, rows: readonly MatchRow[]): Buffer {
  const parts: Buffer[] = [Buffer.from(rows.map(formatLine).join(""))];
  let from = matches.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0;
  for (let hit = matches.indexOf('"restate"'); hit >= 0;) {
    const start = Math.max(from, matches.lastIndexOf("\n", hit) + 1);
    const end = matches.indexOf("\n", hit) + 1 || matches.length;
    if (parseLine(matches.toString("utf8", start, end), matchRowSchema).row?.review?.action === "restate") {
      parts.push(matches.subarray(from, start));
      from = end;
    }
    hit = matches.indexOf('"restate"', end);
  }
  return Buffer.concat([...parts, matches.subarray(from)]);
}

/** A half-written last line is copied as it is, and also carried over whole if its writer ever finishes it. */
function bytesCarried(matches: Buffer): number {
  const lastLine = matches.lastIndexOf("\n") + 1;
  return isJson(matches.toString("utf8", lastLine).trim()) ? matches.length : lastLine;
}

/** False if another program has replaced or rewritten the file since it was read. Looks that it gained are carried over. */
async function replaceMatches(batch: RecordSource, change: (before: Buffer) => Buffer): Promise<boolean> {
  const { workDir, lock, records } = batch;
  const file = path.join(workDir, MATCHES);
  const { looks } = records;
  const inode = statWorkFile(file)?.ino;
  const before = await readFile(file);
  await setTimeout(Math.max(WATCH_MS, batch.lastLookSeenAt + QUIET_MS - performance.now()));
  await batch.catchUp();
  if (batch.records !== records) return false;
  if (records.looks !== looks || Number(statWorkFile(file)?.size) !== before.length) throw judgeAppendingError();

  await records.kept.keep(lock, bytesCarried(before));
  const isAsRead = (): boolean => {
    lock.assertOurs();
    return readFileSync(file).subarray(0, before.length).equals(before) && statWorkFile(file)?.ino === inode;
  };
  try {
    const isReplaced = await replaceFile(file, change(before), isAsRead);
    await syncFolder(workDir);
    return isReplaced;
  } finally {
    await records.kept.carryOver(lock);
  }
}

/** Replaces matches.jsonl with the same care, by what `change` makes of it. The caller has the folder's lock. */
export async function rewriteMatches(batch: RecordSource, change: (before: Buffer) => Buffer): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const isReplaced = await replaceMatches(batch, change);
    await batch.catchUp();
    if (isReplaced) return;
  }
  throw keepsChangingError(MATCHES);
}

/** Makes every version-1 tool rank the folder as Tiebreak does. The caller has the folder's lock. */
export async function restateFile(batch: RecordSource): Promise<Restatement> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    await new Writer(batch).completeRecords();
    const restatement = restatementOf(batch.records.ledger);
    if (!restatement.changed) return restatement;
    const isReplaced = await replaceMatches(batch, (before) => withRestatement(before, restatement.rows));
    await batch.catchUp();
    if (isReplaced) return restatement;
  }
  throw keepsChangingError(MATCHES);
}
