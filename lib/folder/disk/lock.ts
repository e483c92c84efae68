import { lstatSync, mkdirSync, rmdirSync, rmSync, utimesSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, TiebreakError } from "../../contract/error.ts";
import { removeDrafts } from "./replace-file.ts";
import { contentStampOf, lockedError } from "./work-files.ts";

// The lock is an empty folder, whose date its owner renews. Its inode and that date say whose it is. proper-lockfile
// works the same way, but cannot be asked whether a lock is still ours, and removes one that no longer is.
export const LOCK = ".tiebreak.lock";
/** A lock that nobody has renewed for this long belonged to a process that died. */
export const STALE_MS = 4000;
const RENEW_MS = STALE_MS / 4;
const PATIENCE_MS = 30_000;
const LONGEST_PAUSE_MS = 50;

/** Null if there is no lock. */
function lookAt(workDir: string): { stamp: string; ageMs: number } | null {
  const stats = lstatSync(path.join(workDir, LOCK), { bigint: true, throwIfNoEntry: false });
  return stats ? { stamp: contentStampOf(stats), ageMs: Date.now() - Number(stats.mtimeMs) } : null;
}

/** Whether a living writer has the lock, as far as one look can tell. */
export async function isLocked(workDir: string): Promise<boolean> {
  return Math.abs(lookAt(workDir)?.ageMs ?? Infinity) <= STALE_MS;
}

/** Makes a job the only Tiebreak writer of a work folder. Judges take no lock. Its owner runs one job at a time. */
export class FolderLock {
  readonly #path: string;
  /** The lock as we last left it, or null outside a job. */
  #ours: { stamp: string | undefined; at: number } | null = null;

  constructor(private readonly workDir: string) {
    this.#path = path.join(workDir, LOCK);
  }

  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    if (!this.#take()) await this.#waitAndTake();
    const renewing = setInterval(() => this.#isOurs(), RENEW_MS).unref();
    try {
      return await job();
    } catch (error) {
      // Whoever took the lock has also removed this job's drafts.
      if (errorCode(error) === "ENOENT") this.assertOurs();
      throw error;
    } finally {
      clearInterval(renewing);
      this.#release();
    }
  }

  /** Call it just before each change to the folder. It asks the disk, since a process that was stopped has heard nothing. */
  assertOurs(): void {
    if (this.#isOurs()) return;
    const message = `this write took so long that another program took over the lock in ${this.workDir}; try again`;
    throw new TiebreakError("unavailable", "lock-lost", message);
  }

  /** Also renews the lock when that is due, so that nobody is about to take it. */
  #isOurs(): boolean {
    try {
      if (!this.#ours || lookAt(this.workDir)?.stamp !== (this.#ours.stamp ?? "")) return false;
      if (performance.now() - this.#ours.at < RENEW_MS / 2) return true;
      utimesSync(this.#path, new Date(), new Date());
      this.#remember();
      return true;
    } catch {
      // The folder has gone, or cannot be reached.
      return false;
    }
  }

  #release(): void {
    try {
      if (this.#isOurs()) rmdirSync(this.#path);
    } catch {
      // A lock that cannot be removed expires, and must not hide the job's own result.
    }
    this.#ours = null;
  }

  #remember(): void {
    this.#ours = { stamp: lookAt(this.workDir)?.stamp, at: performance.now() };
  }

  #take(): boolean {
    try {
      mkdirSync(this.#path);
    } catch (error) {
      if (errorCode(error) === "EEXIST") return false;
      throw error;
    }
    this.#remember();
    return true;
  }

  async #waitAndTake(): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    let unchanged = { stamp: "", since: 0 };
    for (let pause = 4; performance.now() < deadline; pause = Math.min(LONGEST_PAUSE_MS, pause * 1.3)) {
      const lock = lookAt(this.workDir);
      if (lock && lock.stamp !== unchanged.stamp) unchanged = { stamp: lock.stamp, since: performance.now() };
      // A date in the future says nothing, but a living owner would renew it.
      if (lock && Math.max(lock.ageMs, performance.now() - unchanged.since) > STALE_MS) this.#break(lock.stamp);
      if (this.#take()) return;
      await setTimeout(pause * (1 + Math.random()));
    }
    throw lockedError(this.workDir);
  }

  #break(stamp: string): void {
    // Its owner may only be stopped, between its last check and a rename. Without the draft, that rename fails.
    removeDrafts(this.workDir);
    if (lookAt(this.workDir)?.stamp === stamp) rmSync(this.#path, { recursive: true, force: true });
  }
}
