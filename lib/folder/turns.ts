/** Runs jobs one after another, in the order given. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(job);
    this.#last = result.catch(() => undefined);
    return result;
  }
}

/**
 * Wraps a job so that callers share its runs. Each caller gets a run that starts after its call, so that run sees
 * everything that the caller did before.
 */
export function coalesced<Result>(job: () => Promise<Result>): () => Promise<Result> {
  const turns = new Turns();
  let waiting: Promise<Result> | null = null;
  return () =>
    (waiting ??= turns.take(() => {
      waiting = null;
      return job();
    }));
}
