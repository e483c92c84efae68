import { appendFileSync, cpSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { collectEvents } from "../../testing/events.ts";
import { SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";

async function ruled() {
  const root = scratch();
  const folder = writeBatch(path.join(root, "one"), SPLIT);
  const judges = folder.verdict();
  const api = await startApi(root);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [1]));
  await api.ranking(api.id);
  return { root, folder, api, task, judges };
}

/** Nothing asks the server in between, so only its own watching can send the event. */
async function expectEventOn(stream, change) {
  await expect.poll(() => stream.events.length).toBeGreaterThan(0);
  const before = stream.events.length;
  await change();
  await expect.poll(() => stream.events.length).toBeGreaterThan(before);
}

test("a judge's look, a rewritten verdict and a new batch each send an event", async () => {
  const root = scratch();
  const folder = writeBatch(path.join(root, "one"), SPLIT);
  const api = await startApi(root);
  const own = collectEvents(await api.raw("GET", `/batches/${api.id}/events`));
  await expectEventOn(own, () => folder.look(0, "1", "1"));
  await expectEventOn(own, () =>
    writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), brief: "new" })),
  );
  expect(own.events.map(Object.keys)).toEqual(own.events.map(() => ["revision"]));

  const all = collectEvents(await api.raw("GET", "/events"));
  await expectEventOn(all, () => writeBatch(path.join(root, "later/two"), SPLIT));
  const listed = Object.fromEntries((await api.get("/batches")).batches.map((batch) => [batch.name, batch]));
  expect(listed).toMatchObject({ one: { openPairs: 0, brief: "new" }, "later/two": { openPairs: 1 } });
  await api.runtime.close();
  await expect.poll(() => all.ended).toBe(true);
});

test("rulings that another tool undid in verdict.json are put back, and its own changes stay", async () => {
  const { folder, judges } = await ruled();
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...judges, notes: "the judge's second thoughts" }));
  await expect.poll(() => folder.verdict().ranking[0]?.file).toBe("1.bmp");
  expect(folder.verdict()).toMatchObject({ status: "draft", notes: "the judge's second thoughts" });
});

test("they are put back at the next start too, but a batch seen for the first time is left alone", async () => {
  const { root, folder, api, judges } = await ruled();
  await api.runtime.close();
  writeFileSync(folder.file("verdict.json"), JSON.stringify(judges));
  const copy = scratch();
  cpSync(root, copy, { recursive: true });
  const before = filesUnder(copy);
  const stranger = await startApi(copy);
  expect((await stranger.ranking(stranger.id)).ranking[0].file).toBe("1.bmp");
  await stranger.runtime.close();
  expect(filesUnder(copy)).toEqual(before);

  await startApi(root, { dataDir: api.dataDir });
  await expect.poll(() => folder.verdict().ranking[0]?.file).toBe("1.bmp");
});

test("what follows from a vote is news for the list alone, but another tool's verdict is news for every page", async () => {
  const folder = writeBatch(scratch(), SPLIT);
  const api = await startApi(folder.root);
  const task = await api.take(api.id);
  const stream = collectEvents(await api.raw("GET", "/events"));
  await api.vote(task, voteFor(task, [1]));
  const told = api.runtime.events.revision;
  const inFull = () => stream.events.filter(({ revision, listOnly }) => revision > told && !listOnly);
  await api.ranking(api.id);
  await api.get("/batches");
  await expect.poll(() => stream.events.at(-1)).toMatchObject({ batch: api.id, listOnly: true });
  expect(inFull()).toEqual([]);
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), caller: "new" }));
  await expect.poll(() => inFull().length).toBeGreaterThan(0);
});

test("in a large batch, it is the watcher that finds a changed image", async () => {
  const folder = writeBatch(scratch(), SPLIT, { size: 300 });
  const api = await startApi(folder.root);
  // With the clock stopped, no survey falls due by itself.
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  appendFileSync(path.join(folder.root, "2.bmp"), "x");
  const missing = async () => (await api.ranking(api.id)).ranking.filter((row) => row.missing).map((row) => row.file);
  await expect.poll(missing).toEqual(["2.bmp"]);
});

test("a changed image makes the sign-off stale in the list and in verdict.json", async () => {
  const { folder, api } = await ruled();
  await api.signOff(api.id);
  await api.get("/batches");
  appendFileSync(path.join(folder.root, "2.bmp"), "x");
  expect((await api.get("/batches")).batches[0].state).toBe("stale");
  await expect.poll(folder.verdict).toMatchObject({ status: "draft", review: { signoff: null } });
});

test("a folder that disappears is refused clearly, and works again when it is back", async () => {
  const { folder, api, task } = await ruled();
  const away = path.join(scratch(), "away");
  renameSync(folder.root, away);
  expect(await api.undo(task).catch((error) => error.status)).toBe(404);
  expect((await api.get("/batches")).batches).toEqual([]);
  await expectRefusal(api.ranking(api.id), 404, "unknown-batch");
  renameSync(away, folder.root);
  await api.undo(task);
  expect((await api.ranking(api.id)).abstained).toHaveLength(1);
});

test("a task can be skipped after its folder has gone", async () => {
  const { root } = writeBatch(scratch(), SPLIT);
  const api = await startApi(root);
  const task = await api.take(api.id);
  const away = path.join(scratch(), "away");
  renameSync(root, away);
  expect((await api.get("/batches")).batches).toEqual([]);
  await api.post(`/tasks/${task.id}/skip`);
  renameSync(away, root);
  expect(await api.post(`/batches/${api.id}/tasks`)).toMatchObject({ progress: { skipped: 1 } });
});

test("after a restart, an unchanged batch is listed without being opened, and a changed one is read", async () => {
  const root = scratch();
  const folders = ["one", "two", "three"].map((name) => writeBatch(path.join(root, name), SPLIT));
  const first = await startApi(root);
  await first.runtime.close();
  folders[0].look(0, "1", "1");
  rmSync(folders[2].root, { recursive: true });
  const second = await startApi(root, { dataDir: first.dataDir });
  const { batches } = await second.get("/batches");
  expect(Object.fromEntries(batches.map((batch) => [batch.name, batch.openPairs]))).toEqual({ one: 0, two: 1 });
  expect(second.runtime.batches.counts).toEqual({ found: 2, unread: 0, open: 1 });
});

test("only so many batches are held in memory", async () => {
  const root = scratch();
  for (let number = 0; number < 80; number++) writeBatch(path.join(root, String(number)), SPLIT);
  const api = await startApi(root);
  expect((await api.get("/batches")).batches).toHaveLength(80);
  expect(api.runtime.batches.counts.open).toBeLessThanOrEqual(64);
});
