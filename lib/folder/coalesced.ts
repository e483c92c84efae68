import pLimit from "p-limit";

/**
 * Wraps a job so that callers share its runs. Each caller gets a run that starts after its call, so that run sees
 * everything that the caller did before.
 */
export function coalesced<Result>(job: () => Promise<Result>): () => Promise<Result> {
  const inTurn = pLimit(1);
  let waiting: Promise<Result> | null = null;
  return () =>
    (waiting ??= inTurn(() => {
      waiting = null;
      return job();
    }));
}
