import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { rank } from "../../ranking/report.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { everyPair } from "../../testing/games.ts";
import { scratch } from "../../testing/scratch.ts";

async function served(games, options) {
  const folder = writeBatch(scratch(), games, options);
  const api = await startApi(folder.root);
  return { folder, api, view: (route) => api.get(`/batches/${api.id}${route}`) };
}

const ladder = (size) => everyPair(size).map((pair) => [...pair, "a"]);
const ring = (images) => images.map((image, at) => [image, images[(at + 1) % images.length], "a"]);
const files = (images) => images.map(({ file }) => file);

test("groups that never met get finite strengths and are told apart, and no view writes anything", async () => {
  const { folder, view } = await served([...ladder(3), [3, 4, "a"], [4, 5, "half"]]);
  const before = filesUnder(folder.root);
  const { ranking, subject } = await view("/ranking");
  expect(ranking.every(({ strength }) => strength > 0 && strength < Infinity)).toBe(true);
  const certainty = await view("/certainty");
  expect(certainty).toMatchObject({ subject, groups: [3, 2, 1] });
  const groups = certainty.images.toSorted((x, y) => x.file.localeCompare(y.file)).map(({ group }) => group);
  expect(groups).toEqual([1, 1, 1, 2, 2, 3]);
  for (const route of ["/matrix", "/cycles", "/judge"]) await view(route);
  expect(filesUnder(folder.root)).toEqual(before);
});

test("of two fit rows for one image, the ranking shows the stricter, as sign-off goes by it", async () => {
  const fit = [
    { id: "A", verdict: "DOES NOT FIT", hard_fails: ["no fox"] },
    { id: "A", verdict: "FITS" },
  ];
  const { view } = await served(ladder(2), { verdict: { fit } });
  expect((await view("/ranking")).ranking).toMatchObject([
    { id: "A", fit: "DOES NOT FIT" },
    { id: "B", fit: null },
  ]);
});

test("a dead heat is reported with its head-to-head result, and a sole leader with what would unseat it", async () => {
  const { folder, view } = await served([[0, 1, "split"], ...ladder(4).slice(1)]);
  const deadHeat = { size: 2, games: [{ result: "abstained", by: "judge" }] };
  expect(await view("/ranking")).toMatchObject({ dead_heat: deadHeat });
  expect(await view("/certainty")).toMatchObject({ deadHeat, reversals: null });

  folder.look(0, "1", "1");
  expect(await view("/certainty")).toMatchObject({
    deadHeat: null,
    reversals: { count: 1, fewest: true, winner: { file: "1.bmp" }, games: [[{ file: "0.bmp" }, { file: "1.bmp" }]] },
  });
});

test("the matrix is served a window at a time, in rank order, and stays inside the batch", async () => {
  const { view } = await served(ladder(30));
  const corner = await view("/matrix?row=2&column=999&size=2");
  expect([files(corner.rows), files(corner.columns)]).toEqual([
    ["1.bmp", "2.bmp"],
    ["28.bmp", "29.bmp"],
  ]);
  const { cells, total } = await view("/matrix");
  expect([total, cells.length, cells[0].length]).toEqual([30, 24, 24]);
  expect(cells[1].slice(0, 3).map((cell) => cell?.result)).toEqual(["lost", undefined, "won"]);
  await expectRefusal(view("/matrix?size=65"), 400, "invalid");
});

test("cycles longer than triangles are found, and one too long to draw is cut", async () => {
  const { view } = await served([
    ...ring([0, 1, 2, 3]),
    ...ring([...Array(12).keys()].map((at) => at + 4)),
    [0, 4, "a"],
  ]);
  const { triangles, groups } = await view("/cycles");
  expect(triangles).toBe(0);
  const [small, large] = groups.toSorted((x, y) => x.size - y.size);
  expect([small.size, small.graph.wins.length, small.upsets[0].length]).toEqual([4, 4, 4]);
  expect([large.graph, large.upsets[0].length, large.upsets[0].cycle.length]).toEqual([null, 12, 10]);
  for (const { cycle } of groups.flatMap(({ upsets }) => upsets)) expect(cycle[0].rank).toBeGreaterThan(cycle[1].rank);
});

test("the pages of cycles list every win against the ranking once", async () => {
  const { view } = await served(everyPair(16).map(([a, b]) => [a, b, (a + 2 * b) % 3 === 0 ? "b" : "a"]));
  const { pages, upsetCount } = await view("/cycles");
  expect(pages).toBeGreaterThan(1);
  const listed = [];
  for (let page = 1; page <= pages; page++) {
    const { groups } = await view(`/cycles?page=${page}`);
    listed.push(...groups.flatMap(({ upsets }) => upsets.map(({ cycle }) => `${cycle[0].rank} ${cycle[1].rank}`)));
  }
  expect([listed.length, new Set(listed).size]).toEqual([upsetCount, upsetCount]);
});

test("an image's record has its games, and its fit and fixes however the judge wrote them", async () => {
  const fit = [
    { id: "B", verdict: "DOES NOT FIT", hard_fails: "no birds", checks: [{ check: "sky", region: [0, 1] }] },
  ];
  const fixes = [
    { id: "B", channel: "prompt", fix: "add birds" },
    { id: "A", channel: "model", fix: "other" },
  ];
  const { folder, view } = await served(ladder(3), { verdict: { fit, fixes } });
  expect(await view(`/images/${folder.images[1].sha256}/record`)).toMatchObject({
    id: "B",
    rank: 2,
    above: { file: "0.bmp" },
    below: { file: "2.bmp" },
    games: [
      { result: "lost", opponent: { rank: 1 } },
      { result: "won", opponent: { rank: 3 } },
    ],
    fit: [{ hardFails: ["no birds"], checks: [{ check: "sky", pass: null, region: "[0,1]" }] }],
    fixes: [{ fix: "add birds", prompt: null }],
  });
  await expectRefusal(view("/images/abc/record"), 404, "unknown-image");
});

test("the judge's report pools batches by model and rubric, follows new looks, and names a broken batch", async () => {
  const root = scratch();
  const judged = (name, model, version, games) =>
    writeBatch(path.join(root, name), games, { verdict: { judge: { model }, rubric: { version } } });
  judged("one", "owl", "2", ladder(3));
  const second = judged("two", "owl", "3", [
    [0, 1, "split"],
    [0, 2, "half"],
  ]);
  judged("three", "hawk", "3", ladder(2));
  writeFileSync(judged("broken", "hawk", "3", ladder(2)).file("verdict.json"), "{");
  const api = await startApi(root);
  expect(await api.get("/judge")).toMatchObject({
    batches: 3,
    unread: [{ name: "broken" }],
    byModel: [{ model: "hawk" }, { model: "owl", ordersAgree: { count: 3, of: 4 } }],
    byRubric: [{ rubric: "2" }, { rubric: "3", ordersAgree: { count: 1, of: 2 } }],
  });
  second.look(1, "2", "2");
  expect(await api.get("/judge?model=owl&rubric=3")).toMatchObject({
    batches: 1,
    models: ["hawk", "owl"],
    overall: { ordersAgree: { count: 1, of: 2 } },
  });
});

test("a folder with only a verdict shows its games as unknown, and gets no made-up certainty", async () => {
  const folder = writeBatch(scratch(), [[0, 1, "split"], ...ladder(3).slice(1)]);
  const { ranking, abstained } = rank(folder.rows("pairs.jsonl"), folder.rows("matches.jsonl"));
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), ranking, abstained }));
  for (const name of ["pairs.jsonl", "matches.jsonl"]) rmSync(folder.file(name));
  const api = await startApi(folder.root);
  const base = `/batches/${api.id}`;
  expect(await api.get(`${base}/certainty`)).toMatchObject({ images: [], groups: [], deadHeat: { size: 2 } });
  expect((await api.get(`${base}/cycles`)).caveat).toMatch(/no pairs.jsonl/);
  const { cells, rows } = await api.get(`${base}/matrix`);
  expect(cells[0].map((cell) => cell?.result)).toEqual([undefined, "abstained", "unknown"]);

  for (const { image } of rows) await api.raw("GET", image);
  const rule = (other) => api.call("PUT", `${base}/pairs/${rows[0].sha256}/${other.sha256}/ruling`, { pick: "right" });
  await expectRefusal(rule(rows[2]), 409, "verdict-only");
  await rule(rows[1]);
  expect((await api.ranking(api.id)).ranking[0]).toMatchObject({ file: rows[1].file, judge_rank: 2 });
});
