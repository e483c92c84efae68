import { rmSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newVerdict } from "../contract/verdict.ts";
import { listTree, readText, tiebreak, writeFiles } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";

const FILE = path.join("batch", "artwright", "verdict.json");
const item = (id, file, content) => ({ id, file, sha256: sha256(content) });

function images() {
  const folder = scratch();
  writeFiles(folder, { "batch/b.PNG": "b", "batch/a.webp": "a", "batch/notes.txt": "", "batch/._a.webp": "" });
  writeFiles(folder, { "batch/more/狐 #1.jpg": "c" });
  return folder;
}

test("init writes a new verdict in the contract's form, from a folder's images", async () => {
  const folder = images();
  const result = await tiebreak(folder, "verdict", "init", "batch", "batch", "--brief", "un café");
  const items = [item("A", "a.webp", "a"), item("B", "b.PNG", "b")];
  expect(result).toMatchObject({ code: 0, stdout: `${JSON.stringify({ verdict: FILE, items, ok: true }, null, 1)}\n` });
  const written = readText(folder, FILE);
  const expected = { ...newVerdict("pairwise", "un café", JSON.parse(written).created), items };
  expect(written).toBe(`${JSON.stringify(expected, null, 1)}\n`);
});

test("init again keeps the kind, the items and unknown keys, and adds only new files", async () => {
  const folder = images();
  const old = { ...item("A", "b.PNG", "b"), seed: 7 };
  writeFiles(folder, { [FILE]: JSON.stringify({ job: 17, ...newVerdict("critique", "old"), items: [old] }) });
  const init = (...args) => tiebreak(path.join(folder, "batch/more"), "verdict", "init", "../artwright", ...args);

  const { json } = await init("../b.PNG", "狐 #1.jpg", ".", "--kind", "pixel");
  expect(json.items).toEqual([old, item("B", "more/狐 #1.jpg", "c")]);
  expect(JSON.parse(readText(folder, FILE))).toMatchObject({ job: 17, kind: "critique", brief: "old" });
  await init("--brief", "new");
  expect(JSON.parse(readText(folder, FILE))).toMatchObject({ brief: "new", items: json.items });
});

test("init with a missing image writes nothing", async () => {
  const folder = images();
  const before = listTree(folder);
  const result = await tiebreak(folder, "verdict", "init", "batch", "batch/a.webp", "gone.png");
  expect(result).toMatchObject({ code: 1, json: { ok: false, error: "gone.png not found" } });
  expect(listTree(folder)).toEqual(before);
});

test.each([
  ["{", "verdict.json is not JSON: "],
  ['{"artwright": "2"}', 'version "2"'],
  ['{"artwright": "1", "items": "a.png"}', "items must be a list"],
])("init leaves %s as it is", async (content, cause) => {
  const folder = images();
  writeFiles(folder, { [FILE]: content });
  const result = await tiebreak(folder, "verdict", "init", "batch", "batch");
  expect(result).toMatchObject({ code: 1, json: { ok: false, error: expect.stringContaining(cause) } });
  expect(readText(folder, FILE)).toBe(content);
});

test("validate accepts a draft, then names its changed and missing images", async () => {
  const folder = images();
  await tiebreak(folder, "verdict", "init", "batch", "batch");
  const valid = await tiebreak(folder, "verdict", "validate", "batch");
  expect(valid.code).toBe(0);
  expect(Object.entries(valid.json)).toEqual(Object.entries({ verdict: FILE, valid: true, problems: [], ok: true }));

  writeFiles(folder, { "batch/a.webp": "retouched" });
  rmSync(path.join(folder, "batch/b.PNG"));
  const problems = ["item A: file changed since the verdict (sha256 differs)", "item B: b.PNG not found"];
  expect(await tiebreak(folder, "verdict", "validate", "batch/artwright/")).toMatchObject({
    code: 1,
    json: { verdict: FILE, valid: false, problems, ok: false },
  });
});

test("validate finds an accented name in its other Unicode form", async () => {
  const folder = scratch();
  const items = [item("A", "\u00e9.png", "a"), item("B", "o\u0308.png", "b")];
  writeFiles(folder, { "batch/e\u0301.png": "a", "batch/\u00f6.png": "b" });
  writeFiles(folder, { [FILE]: JSON.stringify({ ...newVerdict(), items }) });
  expect((await tiebreak(folder, "verdict", "validate", "batch")).json.problems).toEqual([]);
});

test("validate reads a verdict as Windows saves it", async () => {
  const folder = scratch();
  writeFiles(folder, { [FILE]: `\uFEFF${JSON.stringify(newVerdict(), null, 4).replaceAll("\n", "\r\n")}\r\n\r\n` });
  expect((await tiebreak(folder, "verdict", "validate", "batch")).json.valid).toBe(true);
});

test.each([
  [{}, `no ${FILE}`],
  [{ [FILE]: "{\n,}" }, expect.stringMatching(/^verdict\.json is not JSON: line 2/)],
  [{ [FILE]: '{"artwright": "2"}' }, expect.stringContaining('version "2"')],
])("validate fails on %j", async (files, error) => {
  const folder = scratch();
  writeFiles(folder, files);
  const result = await tiebreak(folder, "verdict", "validate", "batch");
  expect([result.code, result.json]).toEqual([1, { ok: false, error }]);
});
