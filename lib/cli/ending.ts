/** A closed terminal sends SIGHUP; Ctrl-Break on Windows, SIGBREAK. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;
/** Under npm one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const SAME_PRESS_MS = 250;
const SLOW_END_MS = 500;
const PARENT_POLL_MS = 200;
export const INTERRUPTED = 130;

/** npx passes a signal only to the shell that runs its command, and Debian's dies of it without passing it on. */
function whenNpxEnds(end: () => void): void {
  const { npm_lifecycle_event: event, npm_lifecycle_script: command } = process.env;
  if (event !== "npx" || !/^["']?tiebreak\b/.test(command ?? "")) return;
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && end(), PARENT_POLL_MS).unref();
}

/**
 * Resolves when the process is asked to end; Ctrl-C after that ends it at once. The listeners stay: without one, the
 * file libraries' own would end the process in the middle of a write.
 */
export function askedToEnd(): Promise<void> {
  return new Promise((resolve) => {
    let askedAt: number | undefined;
    function end(signal?: NodeJS.Signals): void {
      if (askedAt === undefined) {
        askedAt = performance.now();
        setTimeout(() => process.stderr.write("Finishing pending writes. Ctrl-C ends at once.\n"), SLOW_END_MS).unref();
        resolve();
      } else if (signal === "SIGINT" && performance.now() - askedAt > SAME_PRESS_MS) {
        process.exit(INTERRUPTED);
      }
    }
    for (const signal of SIGNALS) process.on(signal, end);
    whenNpxEnds(end);
  });
}
