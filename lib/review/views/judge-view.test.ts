import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { formatLine, newMatchRow } from "../../contract/new-rows.ts";
import { Batch } from "../../folder/batch/batch.ts";
import { startApi } from "../../testing/api.ts";
import { writeBatch } from "../../testing/batch.ts";
import { importInto } from "../../testing/exchange.ts";
import { scratch } from "../../testing/scratch.ts";
import { JudgeTallies } from "../judge-tallies.ts";

const GAMES = [
  [0, 1, "split"],
  [0, 2, "half"],
  [1, 2, "a"],
];
const table = (...rows) => ["left,right,winner,judge", ...rows].join("\n");
const rowsOf = ({ byModel }) => byModel.map(({ model, ordersAgree }) => [model, ordersAgree.count, ordersAgree.of]);
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));
const add = (folder, game, winner, review) =>
  edit(
    folder.file("matches.jsonl"),
    (text) => text + formatLine(newMatchRow(folder.pairs[game], "1", winner, { review })),
  );

test("each judge is measured by its own looks in both files, and none counts twice", async () => {
  const folder = writeBatch(scratch(), GAMES, { verdict: { judge: { model: "eye" } } });
  edit(folder.file("matches.jsonl"), (text) => text.replaceAll('"eye"', "null"));
  const steady = ["0.bmp,1.bmp,left,steady", "1.bmp,0.bmp,right,steady"];
  const lefty = ["1.bmp,2.bmp,left,lefty", "2.bmp,1.bmp,left,lefty", "0.bmp,1.bmp,left,lefty"];
  await importInto(folder.root, table(...steady, ...steady, "0.bmp,1.bmp,right,steady", ...lefty));
  const api = await startApi(folder.root);
  const report = await api.get(`/batches/${api.id}/judge`);
  expect(rowsOf(report)).toEqual([
    ["eye", 1, 2],
    ["lefty", 0, 1],
    ["steady", 1, 1],
  ]);
  expect(report.byModel.map(({ abstained }) => abstained.count)).toEqual([1, 1, 0]);
  expect(await api.get("/judge")).toMatchObject({ ...report, batches: 1 });
});

test("a spot check that was changed after the reveal is not blind", async () => {
  const folder = writeBatch(scratch(), [GAMES[2], [0, 1, "a"]]);
  const blind = { action: "rule", spot_check: true };
  add(folder, 0, "b", blind);
  for (const game of [0, 1]) add(folder, game, "a", { ...blind, after_reveal: true });
  const api = await startApi(folder.root);
  expect((await api.get("/judge")).overall).toMatchObject({ accuracy: { count: 0, of: 1 }, otherRulings: { of: 1 } });
});

test("copies count once, as the fullest of them, and another judging of the same images counts too", async () => {
  const root = scratch();
  const original = writeBatch(path.join(root, "original"), GAMES);
  const copy = (name) => {
    cpSync(original.root, path.join(root, name), { recursive: true });
    return path.join(root, name, "artwright/matches.jsonl");
  };
  copy("a copy");
  const api = await startApi(root);
  const pooled = async () => {
    const { batches, overall } = await api.get("/judge");
    return { batches, pairs: overall.ordersAgree.of, rulings: overall.otherRulings.of };
  };
  expect(await pooled()).toEqual({ batches: 1, pairs: 2, rulings: 0 });
  add(original, 2, "b", { action: "rule" });
  expect(await pooled()).toEqual({ batches: 1, pairs: 2, rulings: 1 });
  original.look(1, "2", "2");
  expect(await pooled()).toEqual({ batches: 1, pairs: 3, rulings: 1 });

  edit(copy("another day"), (text) => text.replace(/"at": "\d{4}/g, '"at": "2020'));
  expect(await pooled()).toMatchObject({ batches: 2, pairs: 6 });
  writeBatch(path.join(root, "other picks"), [[0, 1, "tie"], ...GAMES.slice(1)]);
  expect(await pooled()).toMatchObject({ batches: 3, pairs: 8 });
});

test("a copy of a large batch counts once, though it gained looks within the same second", async () => {
  const root = scratch();
  const games = Array.from({ length: 60 }, (_, rival) => [0, rival + 1, rival % 2 ? "half" : "a"]);
  const original = writeBatch(path.join(root, "original"), games);
  cpSync(original.root, path.join(root, "copy"), { recursive: true });
  for (let game = 1; game < 60; game += 2) original.look(game, "2", "2");
  for (const name of ["original", "copy"]) {
    const matches = path.join(root, name, "artwright/matches.jsonl");
    edit(matches, (text) => text.replace(/"at": "[^"]+"/g, '"at": "2026-12-01T09:00:00"'));
  }
  const api = await startApi(root);
  expect(await api.get("/judge")).toMatchObject({ batches: 1, overall: { ordersAgree: { of: 60 } } });
});

test("the pooled report opens no batch, and an index row without tallies is made again", async () => {
  const [root, dataDir] = [scratch(), scratch()];
  writeBatch(path.join(root, "one"), GAMES);
  writeBatch(path.join(root, "two"), [[3, 4, "a"]]);
  const afterRestart = async (then = async () => {}) => {
    const api = await startApi(root, { dataDir });
    const report = await api.get("/judge");
    const { open } = api.runtime.batches.counts;
    await then(api.runtime.db);
    await api.runtime.close();
    return { pairs: report.overall.ordersAgree.of, open };
  };
  await afterRestart();
  const forget = (db) => db.batchIndex.updateMany({ data: { judgeTallies: null } });
  expect(await afterRestart(forget)).toEqual({ pairs: 3, open: 0 });
  expect(await afterRestart()).toMatchObject({ pairs: 3 });
});

test("a ruling does not make the looks be counted again", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const [batch, tallies] = [await Batch.open(folder.workDir), new JudgeTallies()];
  tallies.of(batch);
  add(folder, 2, "b", { action: "rule" });
  await batch.catchUp();
  const visits = vi.spyOn(batch.records.otherLooks, "at");
  expect(tallies.of(batch).tallies.at(-1).counts.otherRulings).toBe(1);
  expect(new Set(visits.mock.calls.flat())).toEqual(batch.ledger.reviewed);
});
