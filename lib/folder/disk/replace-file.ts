import { randomUUID } from "node:crypto";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { givePermissions, permissionsFor, type Permissions } from "./permissions.ts";

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
export const DRAFT = /^\.tiebreak-[\w-]+\.tmp$/;
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

/**
 * Runs a job that renames, replaces or removes a file. Windows refuses those while any program has the file open, which
 * a virus scanner or a reader does for a moment, so there the job is tried again for a few seconds.
 */
export async function onceReleased<Result>(file: string, job: () => Promise<Result>): Promise<Result> {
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

async function writeDraft(draft: string, content: string | Buffer, permissions: Permissions): Promise<void> {
  const handle = await open(draft, "wx");
  try {
    givePermissions(handle.fd, permissions);
    // Unlike one `write`, this goes on until every byte is written, or fails.
    await handle.writeFile(content);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Atomically: a reader, or a crash, finds the old content or the whole of the new. `mayReplace` is asked at the last
 * moment, when the new file lies ready as `draft`. Says whether the file was replaced.
 */
export async function replaceFile(
  file: string,
  content: string | Buffer,
  mayReplace: (draft: string) => boolean = () => true,
): Promise<boolean> {
  const draft = path.join(path.dirname(file), `.tiebreak-${randomUUID()}.tmp`);
  try {
    await writeDraft(draft, content, permissionsFor(file));
    return await onceReleased(file, async () => {
      if (!mayReplace(draft)) return false;
      renameSync(draft, file);
      return true;
    });
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Removes the new files that `replaceFile` has not put in place. */
export function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (DRAFT.test(name)) rmSync(path.join(folder, name), { force: true });
}
