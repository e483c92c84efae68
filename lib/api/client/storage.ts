/** A browser's storage may be full or switched off. What it would hold then lasts as long as the page is open. */
export function withStorage<Result>(job: () => Result): Result | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}
