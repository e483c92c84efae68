import { chmodSync, cpSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, numberOf, writeBatch } from "../../testing/batch.ts";
import { tiebreak } from "../../testing/cli.ts";
import { hasShared, scratch, shared } from "../../testing/scratch.ts";
import { everyPair } from "../../testing/situation.ts";

const HANGING = everyPair(8, { "0 1": "split", "2 3": "split", "6 7": "split" }).reverse();

async function served(games, options) {
  const folder = writeBatch(scratch(), games, options);
  const api = await startApi(folder.root);
  return {
    folder,
    api,
    deal: () => api.post(`/batches/${api.id}/tasks`),
    goal: () => api.get(`/batches/${api.id}/goal`),
    status: async (...args) => (await tiebreak(folder.root, "status", ".", ...args)).json,
  };
}

const shown = (task) => task.images.map(numberOf).sort((x, y) => x - y);

async function answerAll(api) {
  const asked = [];
  for (let task; (task = await api.take(api.id)); asked.push(shown(task))) await api.vote(task, voteFor(task));
  return asked;
}

test("one answer settles the winner; the rest is still dealt, and stays abstained at sign-off", async () => {
  const { api, folder, deal, status } = await served(HANGING);
  const before = filesUnder(folder.root);
  expect(await status()).toMatchObject({
    signal: "1 of 3 open pairs can still change the winner",
    settled: false,
    open: 3,
  });
  expect(filesUnder(folder.root)).toEqual(before);
  const task = await api.take(api.id);
  expect(shown(task)).toEqual([0, 1]);
  await api.vote(task, voteFor(task));
  expect(await deal()).toMatchObject({
    task: { kind: "pair" },
    settled: true,
    progress: { met: "certain", openPairs: 2 },
  });
  expect(await status()).toMatchObject({
    signal: "The winner is settled",
    settled: true,
    met: "certain",
    top: ["0.bmp"],
  });

  await api.undo(task);
  expect((await deal()).settled).toBe(false);
  await api.vote(task, voteFor(task));
  await api.signOff(api.id);
  expect(folder.verdict().abstained).toHaveLength(2);
  await expectRefusal(api.call("PUT", `/batches/${api.id}/goal`, { kind: "everything" }), 409, "signed-off");
});

test("a judge's new look counts at once", async () => {
  const { folder, deal } = await served([
    [0, 1, "split"],
    [0, 2, "a"],
    [1, 2, "a"],
  ]);
  expect((await deal()).settled).toBe(false);
  folder.look(0, "1", "1");
  expect(await deal()).toMatchObject({ task: null, settled: true });
});

test("a batch's own goal is in its folder, for the command line and a new database alike", async () => {
  const { api, folder, status } = await served(everyPair(8, { "2 3": "split", "6 7": "split" }));
  const top3 = { kind: "top", k: 3 };
  expect(await status("--goal", "top-3")).toMatchObject({ goal: top3, settled: false });
  expect(await api.call("PUT", `/batches/${api.id}/goal`, top3)).toMatchObject({ goal: top3, settled: false });
  expect(await status()).toMatchObject({ goal: top3, settled: false, decisive: { pairs: 1 } });
  expect((await api.get("/batches")).batches).toMatchObject([{ state: "open" }]);
  expect(await (await startApi(folder.root)).get(`/batches/${api.id}/goal`)).toMatchObject({ goal: top3 });
  await expectRefusal(api.call("PUT", `/batches/${api.id}/goal`, { kind: "top", k: 0 }), 400, expect.any(String));
  expect((await tiebreak(folder.root, "status", ".", "--goal", "best")).code).toBe(2);

  await api.call("PATCH", `/batches/${api.id}/setup`, { goal: null });
  expect(await status()).toMatchObject({ goal: { kind: "winner" }, settled: true });
});

test("a server's default reaches the folder with the first ruling, and follows it from then on", async () => {
  const { api, folder, goal, status } = await served(HANGING);
  const before = filesUnder(folder.root);
  await api.call("PATCH", "/defaults", { goal: { kind: "everything" } });
  expect(filesUnder(folder.root)).toEqual(before);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  for (const view of [await goal(), await status()])
    expect(view).toMatchObject({ goal: { kind: "everything" }, settled: false });
  await api.call("PATCH", "/defaults", { goal: { kind: "top", k: 2 } });
  for (const view of [await goal(), await status()]) expect(view).toMatchObject({ goal: { k: 2 }, settled: true });
});

test("a default that is cleared leaves a batch under review too, but one that is lost does not", async () => {
  const { api, folder, goal, status } = await served(HANGING);
  await api.call("PATCH", "/defaults", { goal: { kind: "everything" } });
  await api.vote(await api.take(api.id), { pick: "tie" });
  const withoutDatabase = await startApi(folder.root);
  expect((await withoutDatabase.get(`/batches/${api.id}/goal`)).goal).toEqual({ kind: "everything" });

  await api.call("PATCH", "/defaults", { goal: null });
  await api.vote(await api.take(api.id), { pick: "tie" });
  for (const view of [await goal(), await status()]) expect(view.goal).toEqual({ kind: "winner" });
});

test("a dead heat is reported with the head-to-head result", async () => {
  const { api, status } = await served(everyPair(4, { "0 2": "split", "0 3": "split" }));
  for (let task; (task = await api.take(api.id));) await api.vote(task, { pick: "tie" });
  expect(await status()).toMatchObject({
    signal: "The winner is settled, in a dead heat",
    dead_heat: { head_to_head: [{ files: ["0.bmp", "1.bmp"], result: "won" }] },
  });
});

test("the leaders of groups that never met get their pair only when it is ruled", async () => {
  const { api, folder, goal } = await served([
    [0, 1, "a"],
    [2, 3, "a"],
  ]);
  expect((await api.ranking(api.id)).ranking.every(({ strength }) => strength > 0 && strength < Infinity)).toBe(true);
  expect(await goal()).toMatchObject({ settled: false, open: 1 });
  const task = await api.take(api.id);
  expect(folder.rows("pairs.jsonl")).toHaveLength(2);
  await api.vote(task, voteFor(task));
  const pair = folder.rows("pairs.jsonl")[2];
  expect([pair.a.file, pair.b.file].sort()).toEqual(["0.bmp", "2.bmp"]);
  expect(folder.rows("matches.jsonl").at(-1)).toMatchObject({
    pair: pair.pair,
    winner_sha256: folder.images[0].sha256,
  });
  expect(await goal()).toMatchObject({ settled: true, open: 0, top: ["0.bmp"] });
});

test("items that a judge at work has not paired yet keep a batch open; one with no pairs is settled", async () => {
  const { api, goal } = await served([[3, 4, "a"]], { size: 7, verdict: { status: "draft" } });
  expect((await goal()).settled).toBe(false);
  await answerAll(api);
  expect(await goal()).toMatchObject({ settled: true, top: ["0.bmp"] });
  expect(await (await served([], { size: 3 })).deal()).toMatchObject({ task: null, settled: true });
});

test("spot checks are mixed in unmarked, mark their rulings, and end with the other questions", async () => {
  const { api, folder } = await served(HANGING);
  await api.call("PATCH", `/batches/${api.id}/setup`, { spotChecks: 0.5 });
  const check = await api.take(api.id);
  expect(Object.keys(check).sort()).toEqual(["batch", "id", "images", "kind", "seq"]);
  expect(check.kind).toBe("pair");
  await api.vote(check, voteFor(check));
  await api.undo(check);
  expect((await api.take(api.id)).id).toBe(check.id);

  const asked = await answerAll(api);
  const wasSplit = asked.map(([a, b]) => HANGING.some((game) => `${game}` === `${[a, b, "split"]}`));
  expect(wasSplit).toEqual([false, true, false, true, false, true]);
  const rulings = folder
    .rows("matches.jsonl")
    .filter((row) => row.review)
    .slice(2);
  expect(rulings.map(({ review }) => !review.spot_check)).toEqual(wasSplit);
});

test("a batch that is planned on a worker gives what the command line gives", async () => {
  const splits = Object.fromEntries(
    everyPair(40)
      .filter(([a, b]) => b - a < 3)
      .map(([a, b]) => [`${a} ${b}`, "split"]),
  );
  const { goal, status } = await served(everyPair(40, splits));
  const { met, kept, decisive, top } = await goal();
  expect(kept).toBeLessThan(0.95);
  expect(await status()).toMatchObject({ met, kept, decisive, top });
});

test("a large batch says when it is settled, and then deals without waiting for each new plan", async () => {
  const splits = { "0 1": "split", "50 51": "split", "60 61": "split", "70 71": "split" };
  const { api, deal } = await served(everyPair(102, splits));
  const first = await api.take(api.id);
  await api.vote(first, voteFor(first));
  expect(await deal()).toMatchObject({ settled: true, progress: { pending: false } });
  const second = await api.take(api.id);
  await api.vote(second, voteFor(second));
  const { task, settled, progress } = await deal();
  expect(shown(task)).toEqual([60, 61]);
  // The new plan may be ready in time, but an old one never says settled.
  expect(settled).toBe(!progress.pending);
  expect(await api.get(`/batches/${api.id}/progress`)).toMatchObject({ met: "certain", openPairs: 2 });
});

test.skipIf(!hasShared).each(["ocean", "websites"])(
  "%s (needs ../shared) starts open, and its queue ends settled",
  async (name) => {
    const root = path.join(scratch(), name);
    cpSync(path.join(shared, "batches", name), root, { recursive: true });
    for (const file of ["", ...readdirSync(root, { recursive: true })]) chmodSync(path.join(root, file), 0o755);
    const api = await startApi(root);
    expect((await api.get("/batches")).batches).toMatchObject([{ settled: false, open: name === "ocean" ? 2 : 33 }]);
    for (let task; (task = await api.take(api.id));)
      await api.vote(task, task.kind === "pair" ? { pick: "left" } : { accept: true });
    expect((await api.get("/batches")).batches).toMatchObject([{ settled: true, open: 0 }]);
  },
);
