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
  const release = await lockfile.lock(workDir, {
    ...lockOf(workDir),
    update: STALE_MS / 4,
    retries: RETRIES,
    // The default ends the process. Appends and renames are atomic, so finishing the job is the lesser harm.
    onCompromised: (error) => console.warn(`The lock in ${workDir} was lost: ${error.message}`),
  });
  try {
    return await job();
  } finally {
    // It fails only if the lock or the folder is gone, which must not hide the job's own result.
    await release().catch(() => undefined);
  }
}
