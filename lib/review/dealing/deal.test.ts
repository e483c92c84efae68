import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { roundRobin, splits } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { answer, rulingsIn, startEmptyTeam, startTeam, teamOn } from "../../testing/team.ts";
import { LEASE } from "../tasks/lease.ts";

const SPLIT = [[0, 1, "split"]];
const ask = (reviewer, id) => reviewer.post(`/batches/${id}/tasks`);

function later(seconds) {
  vi.setSystemTime(Date.now() + seconds * 1000);
  onTestFinished(() => vi.useRealTimers());
}

test.for([
  ["one", 1],
  ["agreement", 2],
])("under the rule %s, 20 who ask at once on two servers get %i task a question", async ([rule, need]) => {
  const { folder, db, id, single, reviewers } = await teamOn(splits(4), 10, rule);
  const other = await startEmptyTeam(folder.root, { dataDir: single.dataDir });
  for (let n = 0; n < 10; n++) reviewers.push(await other.add(`other${n}`));
  const deals = await Promise.all(reviewers.map((reviewer) => ask(reviewer, id)));
  const dealt = await db.task.groupBy({ by: ["question"], _count: true });
  expect(dealt.map(({ _count }) => _count)).toEqual([need, need, need, need]);
  expect(deals.filter(({ task }) => !task).map(({ progress }) => progress.held)).toEqual(Array(20 - 4 * need).fill(4));
});

test("a held question is said to be held, and is dealt again when its lease ends", async () => {
  const {
    id,
    reviewers: [a, b],
  } = await teamOn(SPLIT, 2);
  const task = await a.take(id);
  later(LEASE.initial * 0.75);
  expect((await ask(a, id)).task.id).toBe(task.id);
  later(LEASE.initial * 0.75);
  expect(await ask(b, id)).toMatchObject({ task: null, settled: false, progress: { held: 1 } });
  expect(await b.post("/tasks")).toMatchObject({ task: null, settled: false, progress: { held: 1 } });
  later(LEASE.initial * 0.3);
  expect((await ask(b, id)).task).not.toBeNull();
  expect(await ask(a, id)).toMatchObject({ task: null, progress: { held: 1 } });
});

test("a vote that comes after its lease is kept, and overturns nothing", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b],
  } = await teamOn(SPLIT, 2);
  const idle = await a.take(id);
  later(LEASE.initial + 1);
  const prompt = await answer(b, id, [0]);
  later(1);
  await a.vote(idle, voteFor(idle, [1]));
  expect(rulingsIn(folder)).toEqual(["0.bmp"]);
  expect((await lead.get("/disagreements?settled=true")).disagreements[0].votes).toHaveLength(2);
  await b.undo(prompt);
  expect(rulingsIn(folder)).toEqual(["0.bmp", "1.bmp"]);
});

test("a vote that was undone under another does not come back when that one is undone too", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a, b],
  } = await teamOn(SPLIT, 2);
  const idle = await a.take(id);
  later(LEASE.initial + 1);
  const prompt = await answer(b, id, [0]);
  later(1);
  await a.vote(idle, voteFor(idle, [1]));
  await b.undo(prompt);
  later(1);
  await b.vote(prompt, voteFor(prompt, [0]));
  expect((await lead.ranking(id)).ranking[0].file).toBe("1.bmp");
  await a.undo(idle);
  expect((await lead.ranking(id)).ranking[0].file).toBe("0.bmp");
  await b.undo(prompt);
  expect(rulingsIn(folder)).toEqual(["0.bmp", "1.bmp", "0.bmp", "withdrawn"]);
  expect((await lead.ranking(id)).abstained).toHaveLength(1);
});

test("a crowd is dealt every question once, a skipped one next, and hears when the goal is met", async () => {
  const { db, id, lead, reviewers } = await teamOn(splits(24), 20);
  await lead.call("PATCH", "/defaults", { goal: { kind: "everything" } });
  const tasks = await Promise.all(reviewers.map((reviewer) => reviewer.take(id)));
  const questionOf = async (task) => (await db.task.findUnique({ where: { id: task.id } })).question;
  await reviewers[0].post(`/tasks/${tasks[0].id}/skip`);
  await reviewers[1].vote(tasks[1], voteFor(tasks[1]));
  expect(await questionOf(await reviewers[1].take(id))).toBe(await questionOf(tasks[0]));
  await Promise.all(
    reviewers.map(async (reviewer) => {
      for (let task; (task = await reviewer.take(id));) await reviewer.vote(task, voteFor(task));
    }),
  );
  expect(await db.task.count({ where: { state: "answered" } })).toBe(24);
  expect(await ask(reviewers[1], id)).toMatchObject({ task: null, settled: true, progress: { pending: false } });
});

test("two votes that agree make one ruling, whichever sides they saw, and nobody votes twice", async () => {
  const {
    folder,
    id,
    reviewers: [a, b],
  } = await teamOn(splits(8), 2, "agreement");
  for (let n = 0; n < 8; n++) await answer(a, id);
  expect(rulingsIn(folder)).toEqual([]);
  expect(await ask(a, id)).toMatchObject({ task: null, progress: { awaiting: 8, held: 0 } });
  for (let n = 0; n < 8; n++) await answer(b, id);
  expect(rulingsIn(folder).sort()).toEqual([0, 2, 4, 6, 8, 10, 12, 14].map((n) => `${n}.bmp`).sort());
  expect(folder.rows("matches.jsonl").at(-1).review.voters).toEqual(["r0", "r1"]);
});

test("if two differ a third decides, and only the ruling reaches the folder", async () => {
  const {
    folder,
    id,
    reviewers: [a, b, c, d],
  } = await teamOn(SPLIT, 4, "agreement");
  await answer(a, id, [0]);
  await answer(b, id, [1]);
  const third = await c.take(id);
  expect(await ask(d, id)).toMatchObject({ task: null, progress: { held: 1 } });
  await c.vote(third, voteFor(third, [1]));
  expect(rulingsIn(folder)).toEqual(["1.bmp"]);
  expect(folder.rows("matches.jsonl").at(-1)).toMatchObject({ judge: "human:r1", review: { voters: ["r1", "r2"] } });
});

test("equal and both bad agree on a tie, which does not say that both are bad", async () => {
  const {
    folder,
    id,
    reviewers: [a, b],
  } = await teamOn(SPLIT, 2, "agreement");
  await answer(a, id, { pick: "neither" });
  await answer(b, id, { pick: "tie" });
  expect(rulingsIn(folder)).toEqual(["tie"]);
  expect(folder.rows("matches.jsonl").at(-1).review.both_bad).toBeUndefined();
});

test("the rule changes mid-way, in both directions, and no vote is lost or asked for again", async () => {
  const {
    folder,
    db,
    id,
    lead,
    reviewers: [a, b],
  } = await teamOn(SPLIT, 2);
  const setRule = (rule) => lead.call("PATCH", `/batches/${id}/setup`, { rule });
  await answer(a, id, [1]);
  await setRule("agreement");
  expect((await lead.ranking(id)).abstained).toHaveLength(1);
  expect(await ask(a, id)).toMatchObject({ task: null, progress: { awaiting: 1 } });
  await setRule(null);
  await setRule("agreement");
  await answer(b, id, [1]);
  expect(rulingsIn(folder)).toEqual(["1.bmp", "withdrawn", "1.bmp", "withdrawn", "1.bmp"]);
  expect(await db.task.count()).toBe(2);
});

test("a changed default leaves a signed-off batch as it was signed, and applies when it is reopened", async () => {
  const {
    folder,
    id,
    lead,
    reviewers: [a],
  } = await teamOn(SPLIT, 1);
  await answer(a, id);
  await lead.signOff(id);
  await lead.call("PATCH", "/defaults", { rule: "agreement" });
  expect(rulingsIn(folder)).toEqual(["0.bmp"]);
  await lead.post(`/batches/${id}/reopen`);
  expect(rulingsIn(folder)).toEqual(["0.bmp", "withdrawn"]);
});

test("a new batch takes its reviewers, goal and rule from its folder, else from the server", async () => {
  const root = scratch();
  const {
    lead,
    reviewers: [a, b],
  } = await startTeam(root, ["a", "b"], { rule: "agreement" });
  await lead.call("PATCH", "/defaults", { folder: "./acme\\", reviewers: [b.id], goal: { kind: "top", k: 3 } });
  for (const name of ["acme/monday/x", "acme-two/y"]) writeBatch(path.join(root, name), SPLIT);
  const namesFor = async (client) => (await client.get("/batches")).batches.map(({ name }) => name).sort();
  expect([await namesFor(a), await namesFor(b)]).toEqual([["acme-two/y"], ["acme-two/y", "acme/monday/x"]]);
  const { id } = (await lead.get("/batches")).batches.find(({ name }) => name.endsWith("x"));
  expect(await lead.get(`/batches/${id}/setup`)).toMatchObject({
    inherited: { reviewers: [b.id], goal: { kind: "top", k: 3 }, rule: "agreement", lease: LEASE.initial },
  });
  expect((await ask(b, id)).progress.goal).toEqual({ kind: "top", k: 3 });
  expect(await lead.get("/defaults")).toMatchObject({
    folders: [{ folder: "acme", inherited: { reviewers: "everyone" } }],
  });
  await expectRefusal(lead.call("PATCH", "/defaults", { reviewers: ["a"] }), 404, "unknown-person");
  await expectRefusal(lead.call("PATCH", "/defaults", { rules: "one" }), 400, "invalid");
});

test("agreement on the goal asks twice about the winner and once about the tail, and sticks to that", async () => {
  const games = roundRobin(6, (x, y) => y === x + 1 && x % 4 === 0 && "split");
  const {
    folder,
    id,
    lead,
    reviewers: [a, b],
  } = await teamOn(games, 2, "agreement-on-goal");
  await answer(a, id);
  await answer(a, id);
  expect(rulingsIn(folder)).toEqual(["4.bmp"]);
  // Under this goal the tail would need two votes as well.
  await lead.call("PATCH", "/defaults", { goal: { kind: "everything" } });
  await answer(b, id);
  expect(rulingsIn(folder)).toEqual(["4.bmp", "0.bmp"]);
  expect((await lead.ranking(id)).abstained).toEqual([]);
});
