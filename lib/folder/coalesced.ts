import pLimit from "p-limit";

/**
 * Lets callers share the runs of one job. Each caller gets a run that starts after its call, so that run sees
 * everything that the caller did before.
 */
export class SharedRuns<Result> {
  readonly #inTurn = pLimit(1);
  #waiting: Promise<Result> | null = null;

  run(job: () => Promise<Result>): Promise<Result> {
    return (this.#waiting ??= this.#inTurn(() => {
      this.#waiting = null;
      return job();
    }));
  }
}

/** The same, for a job that is known beforehand. */
export function coalesced<Result>(job: () => Promise<Result>): () => Promise<Result> {
  const runs = new SharedRuns<Result>();
  return () => runs.run(job);
}
