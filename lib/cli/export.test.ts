import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { jsonLines, listTree, readText, tiebreak, writeFiles } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";

const pair = newPairRow({ file: "x/a.png", sha256: sha256("a") }, { file: "x/b.png", sha256: sha256("b") });
const matches = jsonLines([newMatchRow(pair, "1", "b"), newMatchRow(pair, "2", "b")]);

/** It has no verdict.json, and its work folder has another name. */
function batch() {
  const folder = scratch();
  writeFiles(folder, { "batch/a.png": "a", "batch/b.png": "b" });
  writeFiles(folder, { "batch/work/pairs.jsonl": jsonLines([pair]), "batch/work/matches.jsonl": matches });
  return folder;
}

test("prints a current verdict, and writes nothing", async () => {
  const folder = batch();
  const before = listTree(folder);
  const result = await tiebreak(folder, "export", "batch", "--format", "verdict");
  expect(result).toMatchObject({ code: 0, stderr: "" });
  expect(result.json).toMatchObject({ artwright: "1", ranking: [{ file: "b.png" }, { file: "a.png" }] });
  expect(listTree(folder)).toEqual(before);
});

test("-o writes a verdict that validates", async () => {
  const folder = batch();
  writeFiles(folder, { "copy/a.png": "a", "copy/b.png": "b", "copy/artwright/verdict.json": "" });
  const file = "copy/artwright/verdict.json";
  const { json } = await tiebreak(folder, "export", "batch", "--format", "verdict", "-o", file);
  expect(json).toEqual({ format: "verdict", file, ok: true });
  expect(JSON.parse(readText(folder, file)).items).toHaveLength(2);
  expect((await tiebreak(folder, "verdict", "validate", "copy")).json.problems).toEqual([]);
});

test("-o never overwrites the batch's own record", async () => {
  const folder = batch();
  const result = await tiebreak(folder, "export", "batch", "--format", "verdict", "-o", "batch/work/matches.jsonl");
  expect(result).toMatchObject({ code: 1, json: { error: expect.stringContaining("part of the batch's record") } });
  expect(readText(folder, "batch/work/matches.jsonl")).toBe(matches);
});

test("-o never overwrites the record of sign-offs", async () => {
  const folder = batch();
  const file = "batch/work/JUDGEMENT.md";
  writeFiles(folder, { [file]: "# Judgement\n" });
  expect(await tiebreak(folder, "export", "batch", "--format", "csv", "-o", file)).toMatchObject({ code: 1 });
  expect(readText(folder, file)).toBe("# Judgement\n");
});

test("a folder without a batch is named", async () => {
  const result = await tiebreak(scratch(), "export", "nowhere", "--format", "verdict");
  expect(result).toMatchObject({ code: 1, json: { ok: false, error: expect.stringContaining("no batch in nowhere") } });
});
