import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sha256 } from "../../contract/digest.ts";
import { newMatchRow } from "../../contract/new-rows.ts";
import { matchRowSchema, pairRowSchema } from "../../contract/rows.ts";
import { validateVerdict } from "../../contract/validate.ts";
import { verdictSchema } from "../../contract/verdict.ts";
import { probeImage } from "../../images/probe.ts";
import { rank } from "../../ranking/report.ts";
import { writeDemo } from "./write-demo.ts";

const parent = mkdtempSync(path.join(tmpdir(), "tiebreak-"));
const dir = path.join(parent, "demo");
const read = (file) => readFileSync(path.join(dir, file));
const rows = (file, schema) =>
  String(read(file))
    .trimEnd()
    .split("\n")
    .map((line) => schema.parse(JSON.parse(line)));
let pairs, looks, verdict, report;

beforeAll(async () => {
  await Promise.all([writeDemo(dir), writeDemo(dir)]);
  pairs = rows("artwright/pairs.jsonl", pairRowSchema);
  looks = rows("artwright/matches.jsonl", matchRowSchema);
  verdict = verdictSchema.parse(JSON.parse(read("artwright/verdict.json")));
  report = rank(pairs, looks);
});
afterAll(() => rmSync(parent, { recursive: true }));

test("two writers at once leave one demo and nothing beside it", () => {
  expect(readdirSync(parent)).toEqual(["demo"]);
});

test("the verdict is valid, follows from the looks, and says that they are scripted", () => {
  expect(validateVerdict(verdict, (file) => sha256(read(file)))).toEqual([]);
  expect(verdict).toMatchObject({
    status: "final",
    judge: { model: "scripted" },
    notes: expect.stringContaining("scripted"),
  });
  expect(report.ranking).toMatchObject(verdict.ranking);
  expect(report.abstained).toMatchObject(verdict.abstained);
  expect([verdict.items.length, pairs.length, looks.length]).toEqual([8, 28, 56]);
});

test("five pairs are split, one is tied, and one cycle lies mid-table", () => {
  const reasons = report.abstained.map(({ reason }) => reason).sort();
  expect(reasons).toEqual([...Array(5).fill("orders disagree: show a human"), "tie"]);
  expect(report.cycles.map(({ ranks }) => ranks)).toEqual([[4, 5, 6]]);
});

test("one abstained pair decides the winner", () => {
  const leaders = report.ranking.slice(0, 2).map(({ file }) => file);
  const open = report.abstained.find(({ files }) => files.every((file) => leaders.includes(file)));
  const pair = pairs.find((row) => row.pair === open.pair);
  for (const side of ["a", "b"]) {
    const ruling = newMatchRow(pair, "1", side, { review: { action: "rule" } });
    expect(rank(pairs, [...looks, ruling]).ranking[0]).toMatchObject({ file: pair[side].file, close_to_next: false });
  }
});

test("abstained pairs have their composites in both orders", async () => {
  for (const { pair } of report.abstained) {
    const { images } = pairs.find((row) => row.pair === pair);
    expect(await probeImage(path.join(dir, images["1"]))).toMatchObject({ width: 1572, height: 792 });
    expect(read(images["1"]).equals(read(images["2"]))).toBe(false);
  }
});

test("a demo that is there keeps people's work", async () => {
  const reviewed = `${read("artwright/matches.jsonl")}\n`;
  writeFileSync(path.join(dir, "artwright/matches.jsonl"), reviewed);
  await writeDemo(dir);
  expect(String(read("artwright/matches.jsonl"))).toBe(reviewed);
});
