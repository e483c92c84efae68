import {
  appendFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { formatLine, newMatchRow } from "../../contract/new-rows.ts";
import { writeBatch } from "../../testing/batch.ts";
import { scratch } from "../../testing/scratch.ts";
import { Batch } from "./batch.ts";

const GAMES = [
  [0, 1, "a"],
  [1, 2, "split"],
];
const lookBy = (folder, judge) => newMatchRow(folder.pairs[0], "1", "a", { judge });
const writeNothing = async (folder) => (await Batch.open(folder.workDir)).write(async () => null);

test("lines that cannot be used are kept, left out, and named with their number and cause", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const stray = formatLine({ ...lookBy(folder, "x"), pair: "0123456789ab" });
  appendFileSync(
    folder.file("matches.jsonl"),
    `oops\n${formatLine({ ...lookBy(folder, "x"), order: "3" })}${stray}{"pair": `,
  );
  const before = readFileSync(folder.file("matches.jsonl"), "utf8");
  const batch = await Batch.open(folder.workDir);
  expect(batch.records.warnings()).toEqual([
    expect.stringMatching(/^matches.jsonl line 5: not JSON/),
    expect.stringMatching(/^matches.jsonl line 6: order: /),
    "matches.jsonl line 7: unknown pair 0123456789ab",
    expect.stringMatching(/^matches.jsonl line 8: half-written/),
  ]);
  const row = lookBy(folder, "next");
  await batch.write((writer) => writer.appendMatches([row]));
  expect(readFileSync(folder.file("matches.jsonl"), "utf8")).toBe(`${before}\n${formatLine(row)}`);
  expect(batch.ledger.pairs.get(row.pair).looks).toHaveLength(3);
});

test("a look that comes before its pair counts once the pair is there", async () => {
  const folder = writeBatch(scratch(), GAMES);
  writeFileSync(folder.file("pairs.jsonl"), formatLine(folder.pairs[0]));
  const batch = await Batch.open(folder.workDir);
  appendFileSync(folder.file("pairs.jsonl"), formatLine(folder.pairs[1]));
  await batch.refresh();
  expect(batch.records.warnings()).toEqual([]);
  expect(batch.tournament.abstained).toHaveLength(1);
});

test("a work file that is a link is refused, so nothing outside is read or written", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const outside = path.join(scratch(), "notes.txt");
  writeFileSync(outside, "private\n");
  symlinkSync(outside, folder.file("review.jsonl"));
  await expect(Batch.open(folder.workDir)).rejects.toThrow("review.jsonl must be a plain file, but is a link");
});

test("a folder that has gone is named", async () => {
  const folder = writeBatch(scratch(), GAMES);
  const batch = await Batch.open(folder.workDir);
  rmSync(folder.workDir, { recursive: true });
  await expect(batch.write(async () => null)).rejects.toMatchObject({ code: "folder-gone" });
});

test.each([
  ["before the carrying began", false, (size) => `old.${size}.jsonl`],
  ["before the append", false, (size, end) => `old.${size}.${end}.${size}.jsonl`],
  ["after the append", true, (size, end) => `old.${size}.${end}.${size}.jsonl`],
])("after a crash %s, a look in the replaced file arrives once", async (_when, isAppended, nameOf) => {
  const folder = writeBatch(scratch(), GAMES);
  const old = readFileSync(folder.file("matches.jsonl"), "utf8");
  const late = formatLine(lookBy(folder, "late"));
  mkdirSync(folder.file("kept"));
  writeFileSync(folder.file(`kept/${nameOf(old.length, old.length + late.length)}`), old + late);
  if (isAppended) appendFileSync(folder.file("matches.jsonl"), late);
  await writeNothing(folder);
  await writeNothing(folder);
  expect(readFileSync(folder.file("matches.jsonl"), "utf8")).toBe(old + late);
});

test("after a crash before the file was replaced, nothing is carried over", async () => {
  const folder = writeBatch(scratch(), GAMES);
  mkdirSync(folder.file("kept"));
  linkSync(
    folder.file("matches.jsonl"),
    folder.file(`kept/old.${readFileSync(folder.file("matches.jsonl")).length}.jsonl`),
  );
  folder.look(0, "1", "1");
  await writeNothing(folder);
  expect(folder.rows("matches.jsonl")).toHaveLength(5);
  expect(readdirSync(folder.file("kept"))).toEqual([]);
});
