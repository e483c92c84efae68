import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { CLEAR, SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

/** The batch's stage, after whatever its listing sets off. */
async function stageOf(api) {
  await api.get(`/batches/${api.id}`);
  await api.runtime.autoAccept.idle();
  return (await api.get(`/batches/${api.id}`)).stage;
}

async function switchedOn(folder, options) {
  const api = await startApi(folder.root, options);
  await api.call("PATCH", "/signoff-settings", { autoAccept: true });
  return api;
}

async function settle(api) {
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  return task;
}

test("the vote that settles a batch can still be undone", async () => {
  const api = await switchedOn(writeBatch(scratch(), SPLIT));
  const task = await settle(api);
  expect(await stageOf(api)).toBe("ready");
  await api.undo(task);
  expect(await stageOf(api)).toBe("review");
});

test("the wait holds on a server that starts later, and runs from the last decision", async () => {
  const folder = writeBatch(scratch(), SPLIT);
  await settle(await startApi(folder.root));
  expect(await stageOf(await switchedOn(folder))).toBe("ready");

  const earlier = new Date(Date.now() - 120_000);
  for (const name of ["review.jsonl", "matches.jsonl"]) utimesSync(folder.file(name), earlier, earlier);
  expect(await stageOf(await switchedOn(folder))).toBe("accepted");
});

test("a batch that is left alone is accepted with no further request", async () => {
  const folder = writeBatch(scratch(), SPLIT);
  await settle(await switchedOn(folder, { autoAcceptAfterMs: 200 }));
  await expect.poll(() => folder.verdict().review?.signoff, { timeout: 20_000 }).toMatchObject({ automatic: true });
});

test.each([
  [
    "a failed check",
    { verdict: { fit: [{ id: "A", verdict: "FITS", checks: [{ check: "snow", pass: false }] }] } },
    "decide",
  ],
  ["fixes", { verdict: { fit: [{ id: "A", verdict: "FITS WITH FIXES" }] } }, "decide"],
  ["an image in no pair", { size: 4 }, "review"],
])("a batch with %s is never accepted automatically", async (_, options, stage) => {
  expect(await stageOf(await switchedOn(writeBatch(scratch(), CLEAR, options)))).toBe(stage);
});
