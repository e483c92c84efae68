import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { numberOf, writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";

test("over 1,000 tasks, each image of a pair is on the left about half of the time", async () => {
  const api = await startApi(writeBatch(scratch(), [[0, 1, "split"]]).root);
  const lefts = new Map();
  for (let dealt = 0; dealt < 1000; dealt++) {
    const { task } = await api.post(`/batches/${api.id}/tasks`, { skipped: true });
    lefts.set(task.id, numberOf(task.images[0]));
    await api.post(`/tasks/${task.id}/skip`);
  }
  expect(lefts.size).toBe(1000);
  // Six standard deviations: a fair coin fails once in 500 million runs.
  expect(Math.abs([...lefts.values()].filter((number) => number === 0).length - 500)).toBeLessThan(95);
}, 300_000);
