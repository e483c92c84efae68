import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, numberOf, writeBatch } from "../../testing/batch.ts";
import { RING, SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

async function served(games, options) {
  const folder = writeBatch(scratch(), games, options);
  return { folder, api: await startApi(folder.root) };
}

const peoples = (folder) => folder.rows("matches.jsonl").filter((row) => row.review);

test("opening a batch and looking at a task writes nothing", async () => {
  const folder = writeBatch(scratch(), SPLIT);
  const before = filesUnder(folder.root);
  const api = await startApi(folder.root);
  await api.take(api.id);
  await api.ranking(api.id);
  await api.runtime.close();
  expect(filesUnder(folder.root)).toEqual(before);
});

test("a task is blind, and the same until it is answered", async () => {
  const { folder, api } = await served(SPLIT);
  const deals = await Promise.all([1, 2, 3].map(() => api.post(`/batches/${api.id}/tasks`)));
  expect(deals[1].task).toEqual(deals[0].task);
  expect(deals[2].task).toEqual(deals[0].task);
  const response = await api.raw("GET", deals[0].task.images[0].url);
  const seen = JSON.stringify([deals[0], [...response.headers]]);
  for (const { file, sha256 } of folder.images) expect(seen).not.toMatch(new RegExp(`${file}|${sha256.slice(0, 12)}`));
  expect(seen).not.toContain(folder.pairs[0].pair);
  expect(response.headers.has("etag")).toBe(false);
});

test("a vote is one row that says what the person saw and chose", async () => {
  const { folder, api } = await served(SPLIT, { verdict: { caller: { job: 17 } } });
  const task = await api.take(api.id);
  const vote = { ...voteFor(task, [1]), confidence: "high", note: "sharper" };
  await api.vote(task, vote);
  await api.vote(task, vote);
  const aWasLeft = numberOf(task.images[0]) === 0;
  expect(peoples(folder)).toMatchObject([
    {
      order: aWasLeft ? "1" : "2",
      pick: aWasLeft ? "2" : "1",
      winner: "b",
      winner_sha256: folder.images[1].sha256,
      confidence: "high",
      judge: "human:lead",
      review: { action: "rule", note: "sharper" },
    },
  ]);
  expect((await api.ranking(api.id)).ranking[0].file).toBe("1.bmp");
  expect(folder.verdict()).toMatchObject({
    status: "draft",
    abstained: [],
    caller: { job: 17 },
    review: { rulings: 1 },
  });
  expect(await api.take(api.id)).toBeNull();
});

test("a vote is refused until every image was delivered", async () => {
  const { folder, api } = await served(SPLIT);
  const { task } = await api.post(`/batches/${api.id}/tasks`);
  await api.raw("GET", task.images[0].url);
  await api.raw("GET", `${task.images[1].url}?size=thumb`);
  await expectRefusal(api.vote(task, { pick: "left" }), 409, "not-shown");
  await expectRefusal(api.vote(task, { pick: "up" }), 400, "invalid");
  await expectRefusal(api.vote(task, { accept: true }), 400, "wrong-vote");
  expect(peoples(folder)).toEqual([]);
});

test("undo gives the abstained pair back, and a late retry does not bring the vote back", async () => {
  const { folder, api } = await served(SPLIT);
  const before = await api.ranking(api.id);
  const task = await api.take(api.id);
  await api.vote(task, { pick: "left", seq: 0 });
  await api.undo(task, 1);
  expect(await api.vote(task, { pick: "left", seq: 0 })).toEqual({ ok: true, seq: 1, vote: null });
  expect(await api.ranking(api.id)).toEqual(before);
  const [rule, withdrawal, ...rest] = peoples(folder);
  expect(withdrawal).toMatchObject({ order: rule.order, pick: "tie", winner: null, review: { action: "withdraw" } });
  expect(rest).toEqual([]);
  expect((await api.take(api.id)).id).toBe(task.id);
});

test("both bad is a tie that leaves abstained; a skip rules nothing", async () => {
  const { folder, api } = await served([
    [0, 1, "split"],
    [2, 3, "tie"],
  ]);
  await api.vote(await api.take(api.id), { pick: "neither" });
  await api.post(`/tasks/${(await api.take(api.id)).id}/skip`);
  expect(await api.post(`/batches/${api.id}/tasks`)).toMatchObject({
    task: null,
    progress: { skipped: 1, openPairs: 1 },
  });
  expect(peoples(folder)).toMatchObject([{ pick: "tie", winner: null, review: { both_bad: true } }]);
  expect((await api.ranking(api.id)).abstained).toHaveLength(1);
  expect((await api.post(`/batches/${api.id}/tasks`, { skipped: true })).task).not.toBeNull();
});

test("a ruling can close a cycle; its order is three rulings, and undoing it puts back the ruling beneath", async () => {
  const { folder, api } = await served([
    [0, 1, "a"],
    [1, 2, "a"],
    [2, 0, "split"],
  ]);
  const pair = await api.take(api.id);
  await api.vote(pair, voteFor(pair, [2]));
  const closed = await api.ranking(api.id);
  expect(closed.cycle_count).toBe(1);

  const cycle = await api.take(api.id);
  await api.vote(cycle, voteFor(cycle, [1, 0, 2]));
  expect(peoples(folder)).toHaveLength(4);
  expect((await api.ranking(api.id)).ranking.map((row) => row.file)).toEqual(["1.bmp", "0.bmp", "2.bmp"]);

  await api.undo(cycle);
  expect(await api.ranking(api.id)).toEqual(closed);
  await api.undo(pair);
  expect((await api.ranking(api.id)).abstained).toHaveLength(1);
});

test("undoing a pair's vote under a cycle's order leaves the order, and nothing beneath it", async () => {
  const { api } = await served([
    [0, 1, "a"],
    [1, 2, "a"],
    [2, 0, "split"],
  ]);
  const pair = await api.take(api.id);
  await api.vote(pair, voteFor(pair, [2]));
  const cycle = await api.take(api.id);
  await api.vote(cycle, voteFor(cycle));
  const ordered = await api.ranking(api.id);
  await api.undo(pair);
  expect(await api.ranking(api.id)).toEqual(ordered);
  await api.undo(cycle);
  expect((await api.ranking(api.id)).abstained).toHaveLength(1);
});

test("an accepted cycle is not asked again, even without the database", async () => {
  const { folder, api } = await served(RING);
  const cycle = await api.take(api.id);
  await api.vote(cycle, { accept: true });
  await api.undo(cycle);
  expect((await api.take(api.id)).id).toBe(cycle.id);
  await api.vote(cycle, { accept: true });
  const fresh = await startApi(folder.root);
  expect(await fresh.take(fresh.id)).toBeNull();
  expect(await fresh.ranking(fresh.id)).toMatchObject({ cycle_count: 1, cycles: [{ asked: true }] });
});

test("a changed image takes no vote", async () => {
  const { folder, api } = await served(SPLIT);
  const task = await api.take(api.id);
  appendFileSync(path.join(folder.root, "1.bmp"), "x");
  await expectRefusal(api.vote(task, { pick: "left" }), 409, "image-changed");
  expect(await api.post(`/batches/${api.id}/tasks`)).toMatchObject({ task: null, progress: { unshowable: 1 } });
  expect((await api.ranking(api.id)).warnings).toEqual([expect.stringContaining("1.bmp is missing or has changed")]);
});

test("a vote that a crash left in the database alone reaches the folder at the next start", async () => {
  const { folder, api } = await served(SPLIT);
  const task = await api.take(api.id);
  const { db } = api.runtime;
  const data = { state: "answered", vote: JSON.stringify(voteFor(task)), votedAt: new Date(), pickedAt: new Date() };
  const { batchId, question } = await db.task.update({ where: { id: task.id }, data });
  await db.dirtyQuestion.create({ data: { batchId, question } });
  await startApi(folder.root, { dataDir: api.dataDir });
  expect(peoples(folder)).toMatchObject([{ winner: "a" }]);
});

test("one broken batch does not take down the list", async () => {
  const root = scratch();
  writeBatch(path.join(root, "good"), SPLIT);
  writeFileSync(writeBatch(path.join(root, "deep/broken"), SPLIT).file("verdict.json"), '{\n "kind": ');
  writeBatch(path.join(root, "future"), SPLIT, { verdict: { artwright: "2" } });
  const { batches } = await (await startApi(root)).get("/batches");
  expect(Object.fromEntries(batches.map((batch) => [batch.name, batch.error ?? batch.open]))).toEqual({
    good: 1,
    "deep/broken": expect.stringContaining("verdict.json is not JSON: line 2"),
    future: expect.stringContaining('contract version "2"'),
  });
});
