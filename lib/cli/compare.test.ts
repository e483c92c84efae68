import path from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { pairId, sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { jsonLines, listTree, readJsonLines, readText, tiebreak, writeFiles } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";

const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/);
const square = (background) => sharp({ create: { width: 64, height: 64, channels: 3, background } }).png();
const [red, blue] = [await square("#f00").toBuffer(), await square("#00f").toBuffer()];
const [a, b] = [
  { file: "red é.png", sha256: sha256(red) },
  { file: "blue.png", sha256: sha256(blue) },
];
const pair = pairId(a.sha256, b.sha256);

function images() {
  const folder = scratch();
  writeFiles(folder, { [a.file]: red, [b.file]: blue, "copy.png": red, "notes.png": "not an image" });
  return folder;
}

function prepared(matches?: string) {
  const folder = scratch();
  writeFiles(folder, { "artwright/pairs.jsonl": jsonLines([newPairRow(a, b)]) });
  if (matches) writeFiles(folder, { "artwright/matches.jsonl": matches });
  return folder;
}

/** The colour in the middle of the left cell, for a cell of 64. */
async function shownFirst(...file: string[]) {
  const middle = { left: 44, top: 44, width: 1, height: 1 };
  const pixel = sharp(path.join(...file)).extract(middle);
  return [...(await pixel.raw().toBuffer())];
}

test("prepare adds a pair once, and its pictures keep their orders when asked for the other way round", async () => {
  const folder = images();
  const drawn = { 1: `artwright/pairs/${pair}-order1.png`, 2: `artwright/pairs/${pair}-order2.png` };
  for (const files of [
    [a.file, b.file],
    [b.file, a.file],
  ]) {
    const { json } = await tiebreak(folder, "compare", "prepare", ...files, "--cell", "64");
    expect(Object.keys(json)).toEqual(["pair", "images", "instructions", "ok"]);
    expect(json).toMatchObject({ pair, images: drawn, ok: true });
    expect(readJsonLines(folder, "artwright/pairs.jsonl")).toEqual([
      { pair, a, b, orders: { 1: ["a", "b"], 2: ["b", "a"] }, images: drawn, at: TIME },
    ]);
    expect(await shownFirst(folder, drawn[1])).toEqual([255, 0, 0]);
    expect(await shownFirst(folder, drawn[2])).toEqual([0, 0, 255]);
  }
});

test("prepares that race from opposite sides leave one row, and pictures that agree with it", async () => {
  const folder = images();
  const prepare = (first, second) => tiebreak(folder, "compare", "prepare", first.file, second.file, "--cell", "64");
  const results = await Promise.all([prepare(a, b), prepare(b, a), prepare(b, a)]);
  expect(results.map((result) => result.code)).toEqual([0, 0, 0]);
  const rows = readJsonLines(folder, "artwright/pairs.jsonl");
  expect(rows).toHaveLength(1);
  expect(await shownFirst(folder, rows[0].images[1])).toEqual(rows[0].a.file === a.file ? [255, 0, 0] : [0, 0, 255]);
});

test.each([
  ["copy.png", /^the two files are identical$/],
  ["gone.png", /^gone\.png not found$/],
  ["notes.png", /^notes\.png: /],
  [".", /^\. is not a file$/],
])("prepare refuses %s, and writes nothing", async (file, error) => {
  const folder = images();
  const before = listTree(folder);
  const result = await tiebreak(folder, "compare", "prepare", a.file, file);
  expect(result).toMatchObject({ code: 1, json: { ok: false, error: expect.stringMatching(error) } });
  expect(listTree(folder)).toEqual(before);
});

test("record follows a pair from waiting, through a split, to a tiebreak", async () => {
  const folder = prepared();
  const record = async (...args) => (await tiebreak(folder, "compare", "record", pair, ...args)).json;
  expect(await record("2", "1", "--criteria", "read", "brief fit", "--confidence", "low", "--judge", "m")).toEqual({
    pair,
    resolved: { status: "waiting", need_order: "1" },
    ok: true,
  });
  const flag = "orders disagree: show a human";
  expect((await record("1", "1")).resolved).toEqual({ status: "tie", winner: null, flipped: true, flag });
  expect((await record("1", "tie")).resolved.flag).toBe(flag);
  expect((await record("1", "2")).resolved).toEqual({ status: "decided", winner: "b", flipped: true, tiebreak: true });

  const [first, , third] = readText(folder, "artwright/matches.jsonl").split("\n");
  expect(first.replace(/"at": ".*"/, '"at": ""')).toBe(
    `{"pair": "${pair}", "order": "2", "pick": "1", "winner": "b", "winner_sha256": "${b.sha256}", ` +
      '"confidence": "low", "criteria": ["read", "brief fit"], "judge": "m", "at": ""}',
  );
  const nothing = { winner: null, winner_sha256: null, confidence: null, criteria: null, judge: null };
  expect(JSON.parse(third)).toEqual({ pair, order: "1", pick: "tie", ...nothing, at: TIME });
});

test("record resolves the judge's looks alone, whatever people ruled", async () => {
  const ruling = newMatchRow(newPairRow(a, b), "2", "a", { review: { id: "x", action: "rule" } });
  const { json } = await tiebreak(prepared(jsonLines([ruling])), "compare", "record", pair, "1", "1");
  expect(json.resolved).toEqual({ status: "waiting", need_order: "2" });
});

test("record keeps a half-written line, reports it, and starts a line of its own", async () => {
  const folder = prepared('{"pair": "ab');
  const result = await tiebreak(folder, "compare", "record", pair, "1", "1");
  expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(/matches\.jsonl\D+1\b/) });
  const [kept, added] = readText(folder, "artwright/matches.jsonl").split("\n");
  expect([kept, JSON.parse(added).winner]).toEqual(['{"pair": "ab', "a"]);
});

test.each([
  [["feed", "1", "1"], "unknown pair feed (run compare prepare first)"],
  [[pair, "1", "1", "--work", "nowhere"], `unknown pair ${pair} (run compare prepare first)`],
  [[pair, "3", "1"], "ORDER is 1 or 2, PICK is 1, 2 or tie"],
  [[pair, "1", "a"], "ORDER is 1 or 2, PICK is 1, 2 or tie"],
])("record refuses %j, and writes nothing", async (args, error) => {
  const folder = prepared();
  expect(await tiebreak(folder, "compare", "record", ...args)).toMatchObject({ code: 1, json: { ok: false, error } });
  expect(listTree(folder)).toEqual(["artwright", "artwright/pairs.jsonl"]);
});

test("ten judges that record at once lose nothing", async () => {
  const folder = prepared();
  const judges = [..."0123456789"];
  const results = await Promise.all(
    judges.map((judge) => tiebreak(folder, "compare", "record", pair, "1", "1", "--judge", judge)),
  );
  expect(results.map((result) => result.code)).toEqual(judges.map(() => 0));
  const rows = readJsonLines(folder, "artwright/matches.jsonl");
  expect(rows.map((row) => row.judge).sort()).toEqual(judges);
});
