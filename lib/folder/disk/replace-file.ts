import { randomUUID } from "node:crypto";
import { renameSync, statSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, TiebreakError } from "../../contract/error.ts";

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

/**
 * Runs a job that renames, replaces or removes a file. Windows refuses those while any program has the file open, which
 * a virus scanner or a reader does for a moment, so there the job is tried again for a few seconds.
 */
export async function onceReleased(file: string, job: () => Promise<void>): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await job();
    } catch (error) {
      if (process.platform !== "win32" || !IN_USE.includes(errorCode(error) ?? "")) throw error;
    }
    await setTimeout(pause);
  }
  throw new TiebreakError("unavailable", "file-held", `${file} is open in another program, or read-only; try again`);
}

/** Atomically: a reader, or a crash, finds the old content or the whole of the new. */
export async function replaceFile(file: string, content: string | Buffer): Promise<void> {
  const draft = path.join(path.dirname(file), `.tiebreak-${randomUUID()}.tmp`);
  try {
    // Unlike one `write`, this goes on until every byte is written, or fails.
    await writeFile(draft, content, { flag: "wx", flush: true, mode: statSync(file, { throwIfNoEntry: false })?.mode });
    await onceReleased(file, async () => renameSync(draft, file));
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
