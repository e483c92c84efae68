import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { newVerdict } from "../contract/verdict.ts";
import { writeBatch } from "../testing/batch.ts";
import { jsonLines, listTree, readText, tiebreak, writeFiles } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";
import { builtCli } from "../testing/serve.ts";

const vectors = path.join(import.meta.dirname, "../ranking/vectors");
const fox = JSON.parse(readText(vectors, "fox.json"));

function batch(pairs: string, matches: string) {
  const folder = scratch();
  writeFiles(folder, { "artwright/pairs.jsonl": pairs, "artwright/matches.jsonl": matches });
  return folder;
}

test.each(readdirSync(vectors))("prints %s exactly, and writes nothing", async (name) => {
  const { pairs, matches, next, expected } = JSON.parse(readText(vectors, name));
  const folder = batch(jsonLines(pairs), jsonLines(matches));
  const result = await tiebreak(folder, "rank", "--next", String(next));
  const { next_pairs, ...rest } = expected;
  const stdout = `${JSON.stringify({ ...rest, note: result.json.note, next_pairs, ok: true }, null, 1)}\n`;
  expect(result).toMatchObject({ code: 0, stderr: "", stdout });
  expect(listTree(folder)).toEqual(["artwright", "artwright/matches.jsonl", "artwright/pairs.jsonl"]);
});

test("a byte-order mark, CRLF, blank lines and no last newline change nothing", async () => {
  const saved = (rows) => `\uFEFF${jsonLines(rows).trimEnd().replaceAll("\n", "\r\n\r\n  \r\n")}`;
  const result = await tiebreak(batch(saved(fox.pairs), saved(fox.matches)), "rank");
  expect(result).toMatchObject({ code: 0, stderr: "" });
  expect(result.json.ranking).toEqual(fox.expected.ranking);
  expect(result.json).not.toHaveProperty("next_pairs");
});

test("lines that cannot be used are left out, and named on standard error", async () => {
  const stray = { ...fox.matches[0], pair: "000000000000" };
  const matches = `oops\n\n${jsonLines([stray, ...fox.matches])}{"pair": "56`;
  const result = await tiebreak(batch(`{"pair": "x"}\n${jsonLines(fox.pairs)}`, matches), "rank");
  expect(result.code).toBe(0);
  expect(result.json.ranking).toEqual(fox.expected.ranking);
  expect(result.stderr).toMatch(/pairs\.jsonl\D+1\b/);
  expect(result.stderr).toMatch(/matches\.jsonl\D+1\b.*not JSON/);
  expect(result.stderr).toMatch(/matches\.jsonl\D+3\b.*000000000000/);
  expect(result.stderr).toMatch(new RegExp(`matches\\.jsonl\\D+${fox.matches.length + 4}\\b`));
});

test("without pairs it fails, and makes no folder", async () => {
  const folder = scratch();
  const result = await tiebreak(folder, "rank", "--work", "elsewhere", "--write");
  expect(result.code).toBe(1);
  expect(result.json).toEqual({ ok: false, error: "no pairs in elsewhere (run compare prepare)" });
  expect(listTree(folder)).toEqual([]);
});

test("loads neither an installed package nor zod, which would slow its start", () => {
  const folder = batch(jsonLines(fox.pairs), jsonLines(fox.matches));
  cpSync(path.dirname(builtCli), path.join(folder, "dist"), { recursive: true });
  const withZod = listTree(folder).filter(
    (file) => file.endsWith(".js") && readText(folder, file).includes("$ZodError"),
  );
  expect(withZod).not.toEqual([]);
  for (const file of withZod) rmSync(path.join(folder, file));
  writeFiles(folder, { "package.json": '{"type": "module"}' });
  const stdout = execFileSync(process.execPath, ["dist/cli.js", "rank"], { cwd: folder, encoding: "utf8" });
  expect(JSON.parse(stdout).ranking).toEqual(fox.expected.ranking);
});

function undecidedBatch() {
  const folder = scratch();
  writeFiles(folder, { "renders/é 1.png": "one", "renders/b.png": "two" });
  const pair = newPairRow(
    { file: "D:\\job\\renders\\é 1.png", sha256: sha256("one") },
    { file: "job/renders/b.png", sha256: sha256("two") },
  );
  writeFiles(folder, {
    "artwright/pairs.jsonl": jsonLines([pair]),
    "artwright/matches.jsonl": jsonLines([newMatchRow(pair, "1", "a"), newMatchRow(pair, "2", "b")]),
  });
  return folder;
}

test("--write creates the verdict with paths relative to the folder, wherever it is run from", async () => {
  const [folder, elsewhere] = [undecidedBatch(), scratch()];
  const result = await tiebreak(elsewhere, "rank", "--write", "--work", path.join(folder, "artwright"));
  expect(Object.keys(result.json).slice(-3)).toEqual(["note", "verdict", "ok"]);
  expect(result.json.abstained[0].files).toEqual(["D:\\job\\renders\\é 1.png", "job/renders/b.png"]);

  const verdict = JSON.parse(readText(result.json.verdict));
  expect(Object.keys(verdict)).toEqual([...Object.keys(newVerdict()), "updated"]);
  expect(verdict.ranking.map((row) => row.file).sort()).toEqual(["renders/b.png", "renders/é 1.png"]);
  expect(Object.keys(verdict.ranking[0]).join()).toBe("file,rank,strength,wins,losses,ties,close_to_next");
  expect(verdict.abstained).toEqual([
    { files: ["renders/é 1.png", "renders/b.png"], reason: "orders disagree: show a human" },
  ]);
  expect(listTree(elsewhere)).toEqual([]);
  expect((await tiebreak(folder, "verdict", "validate", ".")).code).toBe(0);
});

test("--write keeps what is not its own, in place and as spelled", async () => {
  const folder = undecidedBatch();
  const theirs = ' "caller": {\n  "z": 1.0,\n  "17": 18446744073709551615\n },\n';
  const before = JSON.stringify({ ...newVerdict(), status: "final" }, null, 1).replace(' "kind"', `${theirs} "kind"`);
  writeFiles(folder, { "artwright/verdict.json": `\uFEFF${before.replaceAll("\n", "\r\n")}` });
  expect((await tiebreak(folder, "rank", "--write")).code).toBe(0);
  const after = readText(folder, "artwright/verdict.json");
  expect(after.startsWith(before.slice(0, before.indexOf('"items"')))).toBe(true);
  expect(JSON.parse(after).ranking).toHaveLength(2);
});

test("--write keeps a caller's key on a row that lacks some of its own", async () => {
  const folder = undecidedBatch();
  await tiebreak(folder, "rank", "--write");
  const [{ file }] = JSON.parse(readText(folder, "artwright/verdict.json")).ranking;
  writeFiles(folder, {
    "artwright/verdict.json": JSON.stringify({ ...newVerdict(), ranking: [{ file, why: "calm" }] }),
  });
  await tiebreak(folder, "rank", "--write");
  expect(JSON.parse(readText(folder, "artwright/verdict.json")).ranking[0]).toMatchObject({
    file,
    rank: 1,
    why: "calm",
  });
});

test.each([
  ['{"artwright": "1",\n"notes": }', "verdict.json is not JSON: line 2"],
  ['{"artwright": "2"}', 'version "2"'],
])("--write leaves %j alone, and plain rank still works", async (content, cause) => {
  const folder = undecidedBatch();
  writeFiles(folder, { "artwright/verdict.json": content });
  expect(await tiebreak(folder, "rank", "--write")).toMatchObject({
    code: 1,
    json: { ok: false, error: expect.stringContaining(cause) },
  });
  expect(readText(folder, "artwright/verdict.json")).toBe(content);
  expect((await tiebreak(folder, "rank")).code).toBe(0);
});

function largeBatch() {
  const image = (number) => ({ file: `${number}.png`, sha256: sha256(String(number)) });
  return batch(jsonLines(Array.from({ length: 4000 }, (_, n) => newPairRow(image(n), image(n + 1)))), "");
}

test("output far larger than a pipe's buffer arrives whole", async () => {
  expect((await tiebreak(largeBatch(), "rank")).json.ranking).toHaveLength(4001);
});

test("a reader that leaves early causes no stack trace", async () => {
  const child = spawn(process.execPath, [builtCli, "rank"], { cwd: largeBatch() });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

test.each([
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le"), "saved as UTF-16; save the file as UTF-8"],
  ["its rows in a list", (text) => `[${text.trim().replaceAll("\n", ",")}]`, "one JSON list"],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(), "saved as UTF-16"],
  ["CR line ends", (text) => text.replaceAll("\n", "\r"), "the lines end in CR alone"],
  ["CR line ends, past the limit for a line", (text) => text.replaceAll("\n", "\r").repeat(3000), "CR alone"],
])("a file saved with %s is named as such", async (_how, save, cause) => {
  const { root, file } = writeBatch(scratch(), [[0, 1, "a"]]);
  writeFiles(root, { "artwright/matches.jsonl": save(readText(file("matches.jsonl"))) });
  const { stderr } = await tiebreak(root, "rank");
  for (const warning of stderr.trim().split("\n")) expect(warning).toContain(cause);
});
