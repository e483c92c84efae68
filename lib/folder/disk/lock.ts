import path from "node:path";

/** A lock that nobody has touched for this long belonged to a process that died. */
const STALE_MS = 4000;
const RETRIES = { retries: 600, factor: 1.3, minTimeout: 4, maxTimeout: 50, randomize: true };

function lockOf(workDir: string): { lockfilePath: string; realpath: false; stale: number } {
  return { lockfilePath: path.join(workDir, ".tiebreak.lock"), realpath: false, stale: STALE_MS };
}

/** Whether a living writer holds the lock. */
export async function isLocked(workDir: string): Promise<boolean> {
  const { default: lockfile } = await import("proper-lockfile");
  return lockfile.check(workDir, lockOf(workDir));
}

/** Runs a job as the only Tiebreak writer of a work folder. Judges take no lock. */
export async function withFolderLock<Result>(workDir: string, job: () => Promise<Result>): Promise<Result> {
  // Loaded here, since commands that only read should start quickly.
  const { default: lockfile } = await import("proper-lockfile");
  let isLost = false;
  const options = {
    ...lockOf(workDir),
    update: STALE_MS / 4,
    // The default ends the process. Appends and renames are atomic, so finishing the job is the lesser harm.
    onCompromised: (error: Error): void => {
      isLost = true;
      console.warn(`The lock in ${workDir} was lost: ${error.message}`);
    },
  };
  try {
    // It is nearly always free, and on a busy server each step of waiting for it would wait for its own turn.
    lockfile.lockSync(workDir, options);
  } catch {
    await lockfile.lock(workDir, { ...options, retries: RETRIES });
  }
  try {
    return await job();
  } finally {
    // It fails only if the folder is gone, which must not hide the job's own result.
    if (!isLost) await lockfile.unlock(workDir, options).catch(() => undefined);
  }
}
