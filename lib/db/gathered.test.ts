import { expect, test } from "vitest";
import { gathered } from "./gathered.ts";

test("calls that come together share a run, and one that comes during it waits for the next", async () => {
  const runs = [];
  let late;
  const double = gathered(async (numbers) => {
    runs.push([...numbers]);
    late ??= double(3);
    return numbers.map((number) => 2 * number);
  });
  expect(await Promise.all([double(1), double(2)])).toEqual([2, 4]);
  expect(await late).toBe(6);
  expect(runs).toEqual([[1, 2], [3]]);
});

test("a failure reaches the callers of its own run alone", async () => {
  const checked = gathered(async (words) => (words.includes("bad") ? Promise.reject(new Error("no")) : words));
  await expect(checked("bad")).rejects.toThrow("no");
  expect(await checked("good")).toBe("good");
});
