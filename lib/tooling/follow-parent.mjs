const POLL_MS = 200;

/**
 * Sends this process SIGTERM once its parent is gone. npm passes a signal only to the shell that runs the script, and
 * Debian's shell dies of it without passing it on, which would leave a server running unseen.
 */
export function followParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, "SIGTERM");
  }, POLL_MS).unref();

  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      // A second signal would cut an orderly shutdown short.
      clearInterval(watch);
      // Listening took the signal's default effect away.
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });
  }
}
