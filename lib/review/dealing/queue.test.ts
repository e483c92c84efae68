import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { everyPair } from "../../testing/situation.ts";
import { startTeam } from "../../testing/team.ts";

/** One pair decides the winner, and one does not. */
const GAMES = everyPair(5, { "0 1": "split", "3 4": "split" });

function add(root, name, day, status = "final", games = GAMES) {
  const verdict = { created: `2026-01-0${day}T09:00:00`, status, brief: `the ${name} brief` };
  return writeBatch(path.join(root, name), games, { verdict });
}

async function answer(api, options) {
  const { task } = await api.post("/tasks", options);
  if (!task) return null;
  await api.see(task);
  await api.vote(task, voteFor(task));
  return task;
}

test("finished batches come before drafts, the oldest first, and each only until it is settled", async () => {
  const root = scratch();
  add(root, "draft", 1, "draft");
  add(root, "a-newer", 3);
  add(root, "older", 2);
  add(root, "settled", 1, "final", everyPair(5, { "3 4": "split" }));
  writeFileSync(add(root, "broken", 1).file("verdict.json"), "{");
  const api = await startApi(root);
  expect(await api.post("/tasks")).toMatchObject({ settled: false, batches: 3 });
  const briefs = [];
  for (let task; (task = await answer(api));) briefs.push(task.batch.brief);
  expect(briefs).toEqual(["the older brief", "the a-newer brief", "the draft brief"]);
  expect(await api.post("/tasks", { ahead: true })).toMatchObject({ task: null, next: null, settled: true });
});

test("the task stays the same when an older batch arrives, and an undone one comes back first", async () => {
  const root = scratch();
  add(root, "newer", 2);
  const api = await startApi(root);
  const { task } = await api.post("/tasks");
  add(root, "older", 1);
  expect((await answer(api)).id).toBe(task.id);
  expect((await api.post("/tasks")).task.batch.name).toBe("older");
  await api.undo(task);
  expect((await api.post("/tasks")).task.id).toBe(task.id);
});

test("no task is dealt ahead of an answer that may be the last", async () => {
  const root = scratch();
  add(root, "close", 1);
  add(
    root,
    "wide",
    2,
    "final",
    everyPair(6).map(([a, b]) => [a, b, "split"]),
  );
  const api = await startApi(root);
  expect((await api.post("/tasks", { ahead: true })).next).toBeNull();
  await answer(api);
  expect((await api.post("/tasks", { ahead: true })).next.batch.name).toBe("wide");
});

test("it moves past what is skipped or held by others, says so at the end, and keeps to a reviewer's batches", async () => {
  const root = scratch();
  ["first", "second", "private"].forEach((name, at) => add(root, name, at + 1));
  const { lead, reviewers } = await startTeam(root, ["ann", "ben"]);
  const [ann, ben] = reviewers;
  const { batches } = await lead.get("/batches");
  await lead.call("PATCH", `/batches/${batches[2].id}/setup`, { reviewers: [] });
  expect((await ann.post("/tasks")).task.batch.name).toBe("first");
  const { task } = await ben.post("/tasks");
  expect(task.batch.name).toBe("second");
  await ben.post(`/tasks/${task.id}/skip`);
  expect(await ben.post("/tasks")).toMatchObject({ task: null, settled: false, progress: { held: 1, skipped: 1 } });
  expect((await ben.post("/tasks", { skipped: true })).task.batch.name).toBe("second");
  expect((await ben.raw("GET", `/batches/${task.batch.id}/goal`)).status).toBe(403);
  expect(JSON.stringify(await ben.get(`/batches/${task.batch.id}/progress`))).not.toContain("bmp");
});
