/** @typedef {{ passed: number, failed: number, skipped: number }} Tally */

/** @type {Tally} */
const NO_TESTS = { passed: 0, failed: 0, skipped: 0 };

/**
 * @param {{ testResults: { status: string, assertionResults: { status: string }[] }[] }} report Vitest's JSON.
 * @returns {Tally}
 */
export function tallyVitest({ testResults: files }) {
  const tests = files.flatMap((file) => file.assertionResults);
  const passed = tests.filter((test) => test.status === "passed").length;
  const failed = tests.filter((test) => test.status === "failed").length;
  // A file that does not load, or whose hook throws, has no failed test to show for it.
  const broken = files.filter(
    (file) => file.status === "failed" && file.assertionResults.every((test) => test.status !== "failed"),
  );
  return { passed, failed: failed + broken.length, skipped: tests.length - passed - failed };
}

/**
 * @param {{ stats: Record<"expected" | "unexpected" | "flaky" | "skipped", number> }} report Playwright's JSON.
 * @returns {Tally}
 */
export function tallyPlaywright({ stats }) {
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped };
}

/**
 * Only tests count as passed. A stage that fails counts at least once, so "0 failed" always means success.
 * @param {{ succeeded: boolean, tests?: Tally }[]} stages
 * @returns {string}
 */
export function lastLine(stages) {
  const total = { ...NO_TESTS };
  for (const { succeeded, tests = NO_TESTS } of stages) {
    total.passed += tests.passed;
    total.failed += Math.max(tests.failed, succeeded ? 0 : 1);
    total.skipped += tests.skipped;
  }
  return `${total.passed} passed, ${total.failed} failed${total.skipped > 0 ? `, ${total.skipped} skipped` : ""}`;
}
