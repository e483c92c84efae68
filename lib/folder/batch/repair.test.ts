import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { formatLine, newMatchRow, newPairRow } from "../../contract/new-rows.ts";
import { Ledger } from "../../ranking/ledger.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { tiebreak } from "../../testing/cli.ts";
import { leadOf } from "../../testing/evidence.ts";
import { scratch } from "../../testing/scratch.ts";
import { mergeOrder, toAppend } from "../records/merge-order.ts";
import { bundleContents } from "../results/bundle-contents.ts";
import { verifyFolder } from "../results/verify.ts";
import { Batch } from "./batch.ts";

const GAMES = [
  [0, 1, "split"],
  [1, 2, "a"],
];
const RELEASE = path.resolve(import.meta.dirname, "../../../e2e/fixtures/release-0.1/batch");

const ruling = (pair, winner, id) =>
  newMatchRow(pair, "1", winner, { judge: "human:Ann", review: { id, action: "rule" } });
const rule = (batch, ...rows) => batch.write((writer) => writer.appendMatches(rows));
const repair = (batch) => batch.write(async () => null);
const outcomeOf = (batch, { pair }) => batch.ledger.pairs.get(pair).outcome;
const idsIn = (rows) => rows.flatMap((row) => (row.row ?? row).review?.id ?? []);

/** Copies the judge's files as they are, and gives a function that puts them back as rsync does. */
function copyOf(folder) {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const files = ["pairs.jsonl", "matches.jsonl", "verdict.json"].map(folder.file);
  const contents = files.map((file) => readFileSync(file));
  return () =>
    files.forEach((file, index) => {
      writeFileSync(`${file}~`, contents[index]);
      renameSync(`${file}~`, file);
    });
}

test("overwritten rulings and their pairs still count, reading writes nothing, and a write puts them back", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const overwrite = copyOf(folder);
  const batch = await Batch.open(folder.workDir);
  const unplayed = newPairRow(folder.images[0], folder.images[2]);
  await batch.write((writer) => writer.appendPairs([unplayed]));
  await rule(batch, ruling(folder.pairs[0], "b", "one"), ruling(unplayed, "a", "two"));
  const { subject, report } = await batch.snapshot();
  expect(batch.needsRepair).toBe(false);
  overwrite();
  folder.look(1, "1", "1");

  const before = filesUnder(folder.root);
  await batch.refresh();
  expect(await batch.snapshot()).toMatchObject({ subject, warnings: [expect.stringContaining("has lost 2 of")] });
  expect(batch.needsRepair).toBe(true);
  expect((await tiebreak(folder.root, "rank")).json.ranking).toEqual(report.ranking);
  for (const command of ["status", "verify"]) await tiebreak(folder.root, command, ".");
  const bundle = await bundleContents(batch);
  expect(String(bundle.get("artwright/matches.jsonl"))).toMatch(/"one".*\n.*"two"/);
  expect(String(bundle.get("artwright/pairs.jsonl"))).toContain(unplayed.pair);
  expect(filesUnder(folder.root)).toEqual(before);

  await repair(batch);
  expect(console.warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("put back"));
  expect(batch.needsRepair).toBe(false);
  expect(await batch.snapshot()).toMatchObject({ subject, warnings: [] });
  expect(idsIn(folder.rows("matches.jsonl"))).toEqual(["one", "two"]);
  expect(folder.plainRanking()).toHaveLength(3);
  expect(folder.verdict().review.rulings).toBe(2);
});

test.each([[[]], [[0]], [[1]], [[2]], [[0, 2]], [[2, 1, 0]]])(
  "the last of three rulings stands when matches.jsonl has %j of them, and after the repair by that file alone",
  async (left) => {
    const folder = writeBatch(scratch(), GAMES);
    const [pair] = folder.pairs;
    const overwrite = copyOf(folder);
    const batch = await Batch.open(folder.workDir);
    const rows = ["a", null, "b"].map((winner, index) => ruling(pair, winner, `r${index}`));
    await rule(batch, ...rows);
    overwrite();
    appendFileSync(folder.file("matches.jsonl"), left.map((index) => formatLine(rows[index])).join(""));
    await batch.refresh();
    expect(outcomeOf(batch, pair)).toBe("b");
    await repair(batch);
    expect(batch.needsRepair).toBe(false);
    expect(Ledger.of(folder.pairs, folder.rows("matches.jsonl")).pairs.get(pair.pair).outcome).toBe("b");
    expect(idsIn(folder.rows("review.jsonl"))).toEqual(["r0", "r1", "r2"]);
  },
);

test("once each file has what it lacked, both read as before, and lack nothing", () => {
  const keys = fc.array(fc.constantFrom(..."abcdef"));
  fc.assert(
    fc.property(keys, keys, (journal, matches) => {
      const merged = mergeOrder(journal, matches);
      const whole = [journal, matches].map((file) => [...file, ...toAppend(file, merged)]);
      expect(new Set(merged)).toEqual(new Set([...journal, ...matches]));
      for (const file of whole) expect([mergeOrder(file, []), toAppend(file, merged)]).toEqual([merged, []]);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("rows written by hand count, with no id or a copied one, and are journalled once", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const [pair] = folder.pairs;
  const overwrite = copyOf(folder);
  const batch = await Batch.open(folder.workDir);
  await rule(batch, ruling(pair, "a", "one"));
  for (const [winner, id] of [["b", "one"], ["a"], ["b"], ["a"], ["b"]]) {
    appendFileSync(
      folder.file("matches.jsonl"),
      formatLine({ pair: pair.pair, order: "1", winner, review: { id, action: "rule" } }),
    );
    await batch.refresh();
    expect([outcomeOf(batch, pair), batch.needsRepair]).toEqual([winner, false]);
    await repair(batch);
  }
  overwrite();
  await repair(batch);
  expect(outcomeOf(batch, pair)).toBe("b");
  expect(idsIn(folder.rows("matches.jsonl"))).toEqual(idsIn(folder.rows("review.jsonl")));
  expect(folder.rows("review.jsonl")).toHaveLength(6);
});

test("a ruling keeps its winner when the judge's new pairs.jsonl has the two images the other way round", async () => {
  const folder = writeBatch(scratch(), GAMES);
  copyOf(folder);
  await rule(await Batch.open(folder.workDir), ruling(folder.pairs[0], "a", "one"));
  writeBatch(folder.root, [[1, 0, "split"]]);
  await repair(await Batch.open(folder.workDir));
  expect(folder.rows("matches.jsonl").at(-1)).toMatchObject({ order: "2", pick: "1", winner: "b" });
});

test("a signed-off batch that is overwritten is repaired and restated, and verifies again", async () => {
  const { folder, api } = await leadOf(GAMES);
  const overwrite = copyOf(folder);
  await rule(
    await Batch.open(folder.workDir),
    ruling(folder.pairs[0], "a", "one"),
    ruling(folder.pairs[1], "b", "two"),
  );
  await api.raw("GET", (await api.ranking(api.id)).ranking[0].image);
  await api.signOff(api.id, { result: "rejected" });
  await api.runtime.close();
  const ranking = folder.plainRanking();
  overwrite();
  await repair(await Batch.open(folder.workDir));
  expect(await verifyFolder(folder.workDir)).toMatchObject({ holds: true, warnings: [] });
  expect(folder.plainRanking()).toEqual(ranking);
});

test("the release's rulings are journalled at the first write, and then outlast matches.jsonl", async () => {
  const root = scratch();
  cpSync(RELEASE, root, { recursive: true });
  const file = (name) => path.join(root, "artwright", name);
  copyOf({ file });
  const batch = await Batch.open(file(""));
  expect(batch.needsRepair).toBe(false);
  await repair(batch);
  const lines = readFileSync(file("matches.jsonl"), "utf8").split("\n");
  rmSync(file("matches.jsonl"));
  writeFileSync(file("matches.jsonl"), lines.filter((line) => !line.includes('"review"')).join("\n"));
  await repair(batch);
  expect(await verifyFolder(file(""))).toMatchObject({ holds: true, warnings: [] });
});

test("a look that waits in a replaced file is reported by a reader, and carried over by a writer", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const old = readFileSync(folder.file("matches.jsonl"), "utf8");
  mkdirSync(folder.file("kept"));
  writeFileSync(
    folder.file(`kept/old.${old.length}.jsonl`),
    old + formatLine(newMatchRow(folder.pairs[0], "1", "a", { judge: "late" })),
  );
  const before = filesUnder(folder.root);
  const batch = await Batch.open(folder.workDir);
  expect((await tiebreak(folder.root, "rank")).stderr).toContain("kept/");
  expect([batch.needsRepair, filesUnder(folder.root)]).toEqual([true, before]);
  await repair(batch);
  expect([batch.needsRepair, outcomeOf(batch, folder.pairs[0])]).toEqual([false, "a"]);
});
