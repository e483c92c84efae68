import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { verifyFolder } from "../../folder/results/verify.ts";
import { leaderboard } from "../../leaderboard/leaderboard.ts";
import { readStudy } from "../../standing/study-tally.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, numberOf, writeBatch } from "../../testing/batch.ts";
import { SPLIT } from "../../testing/fixtures.ts";
import { scratch } from "../../testing/scratch.ts";
import { answerStudy, higherWins, takeFromStudy, writeStudy } from "../../testing/study.ts";
import { startTeam } from "../../testing/team.ts";

const SLOW = { timeout: 120_000 };
const tie = () => ({ pick: "tie" });
const pairOf = (task) => `${task.batch.name} ${task.images.map(numberOf).sort()}`;

async function served(prompts, budget, options) {
  const root = scratch();
  const batches = writeStudy(path.join(root, "models"), prompts, options);
  const api = await startApi(root);
  if (budget) await api.call("PUT", "/studies/goal", { folder: "models", budget });
  return { root, batches, api, board: (query = "") => api.get(`/leaderboard?folder=models${query}`) };
}

test("the route groups and filters, and follows a metadata file that is edited", SLOW, async () => {
  const { api, batches, board } = await served(4, 0, {
    howOf: (prompt, x) => (prompt === 0 && x === 0 ? "split" : "a"),
  });
  expect((await board()).rows.map(({ source, judge, people }) => [source, judge.share, people])).toEqual([
    ["ant", 0.875, null],
    ["bee", 0.5625, null],
    ["cat", 0.0625, null],
  ]);
  expect((await board("&by=sampler")).rows.map(({ source }) => source)).toEqual(["euler", "ddim"]);
  expect((await board("&where=category=places&where=model=bee&where=model=cat")).counts.judge).toBe(2);
  expect((await api.get("/leaderboard/pairs?folder=models&source=bee&rival=ant&limit=2")).pairs).toMatchObject([
    { source: { sha256: batches[0].images[1].sha256 }, judge: { wins: 0, ties: 1, losses: 0 } },
    { prompt: { brief: "prompt 1" }, judge: { wins: 0, ties: 0, losses: 1 } },
  ]);
  expect(await api.get("/leaderboard/grid?folder=models&offset=3")).toMatchObject({
    total: 4,
    prompts: [{ name: "models/p3" }],
  });
  await expectRefusal(board("&by=colour"), 400, "unknown-tag");
  await expectRefusal(board("&where=category"), 400, "invalid-filter");
  await expectRefusal(api.get("/leaderboard?folder=model"), 404, "unknown-folder");

  for (const lora of ["old", "newer"]) {
    writeFileSync(path.join(batches[0].root, "metadata.csv"), `file_name,lora\n0.bmp,${lora}\n1.bmp,none\n`);
    const sources = async () => (await board("&by=lora")).rows.map(({ source }) => source);
    await expect.poll(sources, { timeout: 10_000 }).toContain(lora);
  }
});

test("answers overturn the judge, stop once the leader is apart, and are in the folder alone", SLOW, async () => {
  const { api, root, batches, board } = await served(30, 400);
  expect(await board()).toMatchObject({ leader: "ant", basis: "judge", goal: { stage: "asking", answers: 0 } });
  const tasks = await answerStudy(api, "models");
  expect(new Set(tasks.map(pairOf)).size).toBe(tasks.length);
  expect(JSON.stringify(tasks)).not.toMatch(/"(ant|bee|cat)"|euler|\.bmp/);
  const { folder, leftOut, goal, ...figures } = await board();
  expect(figures).toMatchObject({ leader: "cat", basis: "drawn", counts: { drawn: tasks.length } });
  expect(goal.stage).toBe("apart");
  expect(tasks.length).toBeLessThan(90);
  expect(figures).toEqual(leaderboard((await readStudy(path.join(root, "models"))).batches));
  for (const batch of batches) {
    expect(batch.rows("matches.jsonl").filter(({ review }) => review)).toEqual([]);
    expect(batch.verdict()).toMatchObject({ status: "final" });
    expect(batch.verdict().review).toBeUndefined();
  }
});

test("the budget stops it; an undo asks again; a larger budget goes on; a lost journal is put back", SLOW, async () => {
  const { api, batches, board } = await served(3, 4);
  const tasks = await answerStudy(api, "models", tie);
  expect(tasks).toHaveLength(4);
  expect(await takeFromStudy(api, "models")).toMatchObject({ task: null, settled: true, study: { stage: "spent" } });

  await api.undo(tasks[1]);
  expect((await board()).counts.drawn).toBe(3);
  expect(await takeFromStudy(api, "models", { ahead: true })).toMatchObject({ task: { id: tasks[1].id }, next: null });
  await api.vote(tasks[1], { pick: "left" });
  await api.vote(tasks[1], { pick: "neither" });
  expect((await board()).rows.map(({ people }) => people.share)).toHaveLength(3);
  expect((await api.get("/answers?study=models")).answers).toHaveLength(4);

  await api.call("PUT", "/studies/goal", { folder: "models", budget: 100 });
  expect(await answerStudy(api, "models", tie)).toHaveLength(5);
  expect(await takeFromStudy(api, "models")).toMatchObject({ task: null, settled: false, progress: { answered: 9 } });

  rmSync(batches[0].file("review.jsonl"));
  expect((await board()).counts.drawn).toBe(6);
  expect((await takeFromStudy(api, "models")).task).toBeNull();
  expect((await board()).counts.drawn).toBe(9);

  await api.call("DELETE", "/studies/goal?folder=models");
  expect(await board()).toMatchObject({ goal: null, counts: { drawn: 9 } });
  await expectRefusal(takeFromStudy(api, "models"), 404, "no-study-goal");
});

test("an answer on a signed-off batch changes nothing there but the journal", SLOW, async () => {
  const { api, batches, board } = await served(1, 10);
  await api.signOff(api.id);
  const before = filesUnder(batches[0].root);
  const [first] = await answerStudy(api, "models");
  await api.undo(first);
  await api.vote(first, { ...higherWins(first), note: "sharper" });
  expect((await board()).counts.drawn).toBe(3);
  expect(await api.get(`/tasks/${first.id}/reveal`)).toMatchObject({ drawn: true, ruled: false, moved: 0 });
  await api.runtime.batches.saved(await api.runtime.batches.open(api.id));
  const after = filesUnder(batches[0].root);
  expect(Object.keys(after).filter((file) => after[file] !== before[file])).toEqual([
    path.join("artwright", "review.jsonl"),
  ]);
  expect(await verifyFolder(batches[0].workDir)).toMatchObject({ holds: true, warnings: [] });
});

test("a study's batches leave the list and the queue, and its tasks stay out of a batch's own room", SLOW, async () => {
  const { api, root } = await served(2, 10, { howOf: () => "split" });
  writeBatch(path.join(root, "poster"), SPLIT);
  const names = async (route) => (await api.get(route)).batches.map(({ name }) => name).sort();
  expect(await names("/batches?studies=false")).toEqual(["poster"]);
  expect(await names("/waiting")).toEqual(["poster"]);
  expect(await names("/batches")).toHaveLength(3);
  const first = await takeFromStudy(api, undefined);
  expect(first.task.batch.name).toBe("poster");
  await api.vote(first.task, higherWins(first.task));
  const { task, study } = await takeFromStudy(api, undefined);
  expect(study).toMatchObject({ folder: "models", prompts: 2 });

  expect((await api.take(task.batch.id)).id).not.toBe(task.id);
  await api.vote(task, tie());
  expect((await api.get(`/batches/${task.batch.id}/answers`)).answers).toEqual([]);
  expect((await api.post(`/batches/${task.batch.id}/tasks`)).progress).toMatchObject({ answered: 0, openPairs: 3 });

  await expectRefusal(api.call("PUT", "/studies/goal", { budget: 5 }), 409, "other-study");
  await expectRefusal(
    api.call("PUT", "/studies/goal", { folder: "models", budget: 5, by: "category" }),
    400,
    "no-rivals",
  );
});

test("a source that joins keeps every answer, and catches up first", SLOW, async () => {
  const { api, batches, board } = await served(2, 100);
  await answerStudy(api, "models", tie);
  for (const batch of batches) batch.addImage(3, { isListed: true, file: "dog.bmp" });
  await expect.poll(async () => (await board()).rows.length).toBe(4);
  const more = await answerStudy(api, "models", tie);
  expect(more.map((task) => task.images.some((image) => numberOf(image) === 3))).toEqual(new Array(6).fill(true));
  expect((await board()).counts.drawn).toBe(12);
  expect((await api.get(`/tasks/${more[0].id}/reveal`)).images).toContainEqual(
    expect.objectContaining({ file: "dog.bmp", rankAfter: null }),
  );
});

test("a team shares the budget, skips and exclusions count, and a part of a study is not enough", SLOW, async () => {
  const root = scratch();
  writeStudy(root, 3);
  const { lead, reviewers } = await startTeam(root, ["ann", "bo"]);
  const [ann, bo] = reviewers;
  await lead.call("PUT", "/studies/goal", { budget: 3 });
  const [hers, his] = await Promise.all([ann, bo].map((reviewer) => takeFromStudy(reviewer, "", { ahead: true })));
  const held = [hers.task, hers.next, his.task, his.next].filter(Boolean);
  expect(new Set(held.map(pairOf)).size).toBe(3);
  expect(held).toHaveLength(3);
  expect(await takeFromStudy(lead, "")).toMatchObject({ task: null, progress: { held: 3 } });

  await ann.post(`/tasks/${hers.task.id}/skip`);
  expect(pairOf((await takeFromStudy(lead, "")).task)).toBe(pairOf(hers.task));
  const { length } = await answerStudy(bo, "");
  expect((await lead.get("/leaderboard")).counts.drawn).toBe(length);
  await lead.call("PUT", `/people/${bo.id}/exclusion`, {});
  expect((await lead.get("/leaderboard")).counts.drawn).toBe(0);
  await expectRefusal(takeFromStudy(bo, ""), 403, "excluded");
  await lead.call("DELETE", `/people/${bo.id}/exclusion`);
  expect((await lead.get("/leaderboard")).counts.drawn).toBe(length);

  await lead.call("PATCH", `/batches/${hers.task.batch.id}/setup`, { reviewers: [bo.id] });
  await expectRefusal(takeFromStudy(ann, ""), 403, "part-of-study");
  expect((await ann.get("/studies")).studies).toEqual([]);
  expect((await bo.get("/studies")).studies).toMatchObject([{ folder: "", answers: length }]);
});
