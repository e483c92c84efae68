import { expect, test } from "vitest";
import { lastLine, tallyPlaywright, tallyVitest } from "./tally.mjs";

const file = (status: string, ...tests: string[]) => ({
  status,
  assertionResults: tests.map((status) => ({ status })),
});

test("a test file that does not load counts as a failure", () => {
  const testResults = [file("passed", "passed", "skipped", "todo"), file("failed", "passed", "failed"), file("failed")];
  expect(tallyVitest({ testResults })).toEqual({ passed: 2, failed: 2, skipped: 2 });
});

test("a flaky browser test counts as a failure", () => {
  const stats = { expected: 5, unexpected: 1, flaky: 2, skipped: 3 };
  expect(tallyPlaywright({ stats })).toEqual({ passed: 5, failed: 3, skipped: 3 });
});

test("the last line counts only tests as passed, and never hides a failed stage", () => {
  const tests = { passed: 4, failed: 0, skipped: 0 };
  expect(lastLine([{ succeeded: true }, { succeeded: true, tests }])).toBe("4 passed, 0 failed");
  expect(lastLine([{ succeeded: false }, { succeeded: false, tests }])).toBe("4 passed, 2 failed");
  expect(lastLine([{ succeeded: false, tests: { passed: 1, failed: 3, skipped: 2 } }])).toBe(
    "1 passed, 3 failed, 2 skipped",
  );
});
