/** The result of a job for the last key that it was run with. Keys are compared by identity. */
export class LastResult<Result> {
  #last: { key: unknown; result: Result } | null = null;

  async of(key: unknown, job: () => Result | Promise<Result>): Promise<Result> {
    if (this.#last && this.#last.key === key) return this.#last.result;
    const result = await job();
    this.#last = { key, result };
    return result;
  }
}
