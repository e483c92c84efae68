import { accessSync, closeSync, constants, lstatSync, openSync, type BigIntStats } from "node:fs";
import path from "node:path";
import { errorCode, errorMessage, isTiebreakError, TiebreakError } from "../../contract/error.ts";
import type { Order } from "../../contract/rows.ts";

export const WORK_FOLDER = "artwright";
export const PAIRS = "pairs.jsonl";
export const MATCHES = "matches.jsonl";
export const OTHER_LOOKS = "other-looks.jsonl";
export const JOURNAL = "review.jsonl";
export const VERDICT = "verdict.json";
export const JUDGEMENT = "JUDGEMENT.md";
export const RECORDS = [PAIRS, MATCHES, OTHER_LOOKS, JOURNAL, JUDGEMENT, VERDICT];
/** Beside the images, as in Hugging Face's image folders. Where both name an image, the later one wins. */
export const METADATA_FILES = ["metadata.csv", "metadata.jsonl"];
export const COMPOSITES = "pairs";
/** An empty file, there while the batch is archived. Archiving is no decision, and leaves the verdict alone. */
export const ARCHIVED = ".tiebreak-archived";

/** The picture of a pair that the judge sees in one order. */
export function compositeFile(workDir: string, pair: string, order: Order): string {
  return path.join(workDir, COMPOSITES, `${pair}-order${order}.png`);
}

/** Changes whenever the file's bytes can have changed. */
export function stampOf(stats: BigIntStats | undefined): string {
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}` : "";
}

/** Like `stampOf`, but it stays the same when the file gets or loses a name. */
export function contentStampOf(stats: BigIntStats | undefined): string {
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}` : "";
}

/** A link is refused, since it could make Tiebreak read or write outside the work folder. */
export function statWorkFile(file: string): BigIntStats | undefined {
  const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
  if (stats && !stats.isFile()) {
    const what = stats.isSymbolicLink() ? "a link" : "something else";
    throw new TiebreakError("unreadable", "not-a-file", `${path.basename(file)} must be a plain file, but is ${what}`);
  }
  return stats;
}

/** By the system's word, for the folder and for the files that are appended to. */
export function isWritable(workDir: string): boolean {
  return ["", MATCHES, JOURNAL].every((name) => {
    try {
      accessSync(path.join(workDir, name), constants.W_OK);
      // On Windows, `access` does not look at permissions. Opening a file does, and changes nothing.
      if (process.platform === "win32" && name !== "") closeSync(openSync(path.join(workDir, name), "r+"));
      return true;
    } catch (error) {
      return name !== "" && ["ENOENT", "EBUSY"].includes(errorCode(error) ?? "");
    }
  });
}

export function readOnlyError(workDir: string): TiebreakError {
  return new TiebreakError("conflict", "read-only", `${workDir} is read-only, so no decision could be saved there`);
}

export function goneError(workDir: string): TiebreakError {
  return new TiebreakError("not-found", "folder-gone", `${workDir} is no longer there`);
}

export function lockedError(workDir: string): TiebreakError {
  return new TiebreakError("unavailable", "locked", `another program holds the lock in ${workDir}; try again`);
}

export function judgeAppendingError(): TiebreakError {
  return new TiebreakError("conflict", "judge-appending", `another program is still appending to ${MATCHES}`);
}

export function keepsChangingError(name: string): TiebreakError {
  return new TiebreakError("unavailable", "file-changing", `another program keeps rewriting ${name}; try again`);
}

/** The file system's refusals, in words. Anything else comes back as it is. */
export function explainWriteFailure(error: unknown, workDir: string): unknown {
  if (isTiebreakError(error)) return error;
  switch (errorCode(error)) {
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return readOnlyError(workDir);
    case "ENOSPC":
    case "EDQUOT":
    case "EFBIG":
      return new TiebreakError("unavailable", "disk-full", `no room is left for ${workDir} (${errorMessage(error)})`);
    default:
      return error;
  }
}
