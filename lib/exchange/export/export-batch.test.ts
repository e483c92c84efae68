import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import Papa from "papaparse";
import sharp from "sharp";
import { expect, test } from "vitest";
import { EXPORT_FORMATS } from "../../contract/export-formats.ts";
import { rank } from "../../ranking/report.ts";
import { voteFor } from "../../testing/api-client.ts";
import { startApi } from "../../testing/api.ts";
import { filesUnder, numberOf, writeBatch } from "../../testing/batch.ts";
import { readJsonLines, tiebreak, writeFiles } from "../../testing/cli.ts";
import { exported, imageFolder, importInto, postBody } from "../../testing/exchange.ts";
import { flat, pixelAt } from "../../testing/images.ts";
import { scratch } from "../../testing/scratch.ts";
import { unzipInto } from "../../testing/zip.ts";

const csvRows = ({ text }) => Papa.parse(text, { header: true, skipEmptyLines: true, delimiter: "," }).data;

/** The judge has 0 over 2, and is split on 0 and 1, where a person prefers 1. */
async function reviewed({ root = scratch(), note = "sharper", verdict = {} } = {}) {
  const batch = writeBatch(
    root,
    [
      [0, 1, "split"],
      [0, 2, "a"],
      [1, 2, "half"],
    ],
    { verdict },
  );
  const api = await startApi(root);
  const task = await api.take(api.id);
  await api.vote(task, { ...voteFor(task, [1, 0]), note });
  await api.ranking(api.id);
  return { batch, api, left: numberOf(task.images[0]) };
}

test("tables, preferences and labels say what was decided, and by whom", async () => {
  const { batch, api, left } = await reviewed();
  const before = filesUnder(batch.root);
  expect(csvRows(await exported(api, "csv"))).toMatchObject([
    { rank: "1", file: "1.bmp", wins: "1", losses: "0" },
    { rank: "2", file: "0.bmp", wins: "1", losses: "1" },
    { rank: "3", file: "2.bmp", close_to_next: "" },
  ]);
  expect(csvRows(await exported(api, "decisions"))).toMatchObject([
    {
      left: `${left}.bmp`,
      winner: left === 1 ? "left" : "right",
      judge_said: "abstained",
      voter: "lead",
      note: "sharper",
    },
  ]);
  expect((await exported(api, "preferences")).rows).toMatchObject([
    { prompt: "a test brief", chosen: "1.bmp", rejected: "0.bmp", source: "human", by: ["lead"] },
    { prompt: "a test brief", chosen: "0.bmp", rejected: "2.bmp", source: "judge", by: ["scripted"] },
  ]);
  const [a, b] = batch.images;
  expect((await exported(api, "labels")).rows).toEqual([
    { a, b, pick: "b", by: "human", shown_first: left === 0 ? "a" : "b", note: "sharper", at: expect.any(String) },
  ]);
  for (const format of EXPORT_FORMATS) await exported(api, format);
  expect(filesUnder(batch.root)).toEqual(before);
});

test("people's text stays text", async () => {
  const note = '=1+1\n<script>alert(1)</script>"\u2028';
  const markup = "<img src=x onerror=alert(1)>";
  const verdict = {
    brief: markup,
    notes: markup,
    judge: { model: markup },
    fixes: [{ id: "A", channel: markup, fix: markup }],
  };
  const name = process.platform === "win32" ? "é;" : 'é"<b>\r\nSet-Cookie: a';
  const { batch, api } = await reviewed({ root: path.join(scratch(), name), note, verdict });
  renameSync(path.join(batch.root, "1.bmp"), path.join(batch.root, "@sum.bmp"));

  expect(csvRows(await exported(api, "decisions"))[0].note).toBe(`'${note}`);
  expect(csvRows(await exported(api, "csv"))[0].file).toBe("'@sum.bmp");
  const labels = await exported(api, "labels");
  expect(labels.rows[0].note).toBe(note);
  expect(labels.text).not.toContain("\u2028");
  const report = await exported(api, "report");
  expect(report.text).not.toMatch(/<script|<img src=x|é"<b>/);
  expect(report.text).toContain("&lt;script&gt;alert(1)");
  expect(report.headers.get("content-disposition")).toMatch(/^attachment; [ -~]+-report\.html"?$/);
});

test("a bundle is restated, holds only the batch, and leaves the served folder alone", async () => {
  const served = scratch();
  const batch = writeBatch(path.join(served, "fox"), [
    [0, 1, "a"],
    [1, 2, "a"],
  ]);
  const api = await startApi(served);
  await postBody(api, `/batches/${api.id}/import?votes=1`, "left,right,winner\n0.bmp,1.bmp,right");
  const { ranking } = await api.ranking(api.id);
  const outside = scratch();
  writeFiles(outside, { "private.txt": "private" });
  writeFiles(batch.root, { "artwright/kept/x.txt": "", "artwright/pairs/p-order1.png": "seen", "unrelated.txt": "" });
  mkdirSync(batch.file(".tiebreak.lock"));
  symlinkSync(path.join(outside, "private.txt"), batch.file("link.txt"));
  const before = filesUnder(served);

  const copy = scratch();
  const work = ["matches.jsonl", "pairs.jsonl", "pairs/p-order1.png", "review.jsonl", "verdict.json"].map(
    (name) => `artwright/${name}`,
  );
  expect(await unzipInto(copy, (await exported(api, "bundle")).bytes)).toEqual(["0.bmp", "1.bmp", "2.bmp", ...work]);
  const plainly = readJsonLines(copy, "artwright/matches.jsonl").map((row) => ({ ...row, review: undefined }));
  expect(ranking).toMatchObject(rank(readJsonLines(copy, "artwright/pairs.jsonl"), plainly).ranking);
  expect(ranking).not.toMatchObject(batch.plainRanking());
  expect(filesUnder(served)).toEqual(before);
});

test("a bundle of a signed-off batch verifies anywhere, also with an image from beside its folder", async () => {
  const served = scratch();
  const batch = writeBatch(path.join(served, "fox"), [
    [0, 1, "split"],
    [1, 2, "a"],
  ]);
  renameSync(path.join(batch.root, "2.bmp"), path.join(served, "2.bmp"));
  const api = await startApi(served);
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task));
  await api.signOff(api.id);
  const copy = path.join(scratch(), "some where");
  await unzipInto(copy, (await exported(api, "bundle")).bytes);
  expect(await tiebreak(scratch(), "verify", copy)).toMatchObject({ code: 0, json: { ok: true } });
});

test("the command's bundle takes no file from outside the batch's folder", async () => {
  const outer = scratch();
  const items = [
    { id: "A", file: "../private.txt" },
    { id: "B", file: "link.png" },
  ];
  const batch = writeBatch(path.join(outer, "fox"), [[0, 1, "a"]], { verdict: { items } });
  writeFileSync(path.join(outer, "private.txt"), "private");
  symlinkSync(path.join(outer, "private.txt"), path.join(batch.root, "link.png"));
  const { json } = await tiebreak(outer, "export", "fox", "--format", "bundle", "-o", "fox.zip");
  const names = await unzipInto(scratch(), readFileSync(path.join(outer, json.file)));
  expect(names.filter((name) => !name.startsWith("artwright/"))).toEqual(["0.bmp", "1.bmp"]);
});

test("accents in both forms, Chinese, + # % & and spaces survive the round trip", async () => {
  const names = ["caf\u00e9.bmp", "oce\u0301an.bmp", "狐狸/小 狐.bmp", "+a #1 100%25 & b.bmp"];
  const root = imageFolder(names, path.join(scratch(), "é 狐 #+%&"));
  const votes = names.flatMap((left, index) => names.slice(index + 1).map((right) => ({ left, right, winner: left })));
  await importInto(root, Papa.unparse(votes), { votes: true });
  const api = await startApi(path.dirname(root));
  await api.signOff(api.id);
  const bundle = await exported(api, "bundle");
  expect(bundle.headers.get("content-disposition")).toContain(`UTF-8''${encodeURIComponent("é 狐 #+%&.zip")}`);

  const other = await startApi(scratch());
  const [{ id, state }] = (await postBody(other, "/batches", bundle.bytes)).batches;
  expect(state).toBe("signed-off");
  const { ranking, problems } = await other.ranking(id);
  expect({ files: ranking.map(({ file }) => file), problems }).toEqual({ files: names, problems: [] });
  expect((await exported(other, "preferences", id)).rows.map(({ chosen }) => chosen)).toEqual(
    votes.map(({ left }) => left),
  );
  const { text } = await exported(other, "report", id);
  for (const name of names) expect(text).toContain(`alt="Picture: ${name.replace("&", "&amp;")}"`);

  const again = await importInto(imageFolder(names), (await exported(other, "decisions", id)).bytes, { votes: true });
  expect(again.batch.verdict.ranking.map(({ file }) => file)).toEqual(names);
});

test("the report shows all eight EXIF orientations upright", async () => {
  const root = scratch();
  const corner = { input: await flat(30, 20, "red").png().toBuffer(), left: 0, top: 0 };
  const upright = await flat(60, 40, "blue").composite([corner]).png().toBuffer();
  // How each orientation's pixels are stored: mirrored or not, then turned.
  const stored = [
    [false, 0],
    [true, 0],
    [false, 180],
    [true, 180],
    [true, 270],
    [false, 270],
    [true, 90],
    [false, 90],
  ];
  for (const [index, [mirrored, angle]] of stored.entries()) {
    const pixels = sharp(await sharp(upright).flop(mirrored).toBuffer()).rotate(angle);
    await pixels
      .withMetadata({ orientation: index + 1 })
      .jpeg()
      .toFile(path.join(root, `${index}.jpg`));
  }
  const rows = readdirSync(root)
    .slice(1)
    .map((name) => `0.jpg,${name},left`);
  await importInto(root, ["left,right,winner", ...rows].join("\n"), { votes: true });
  const { text } = await exported(await startApi(root), "report");
  const pictures = [...text.matchAll(/src="data:image\/webp;base64,([^"]+)"/g)].map(([, data]) =>
    Buffer.from(data, "base64"),
  );
  expect(pictures.length).toBeGreaterThanOrEqual(8 + 2 * 7);
  for (const picture of pictures) {
    expect(await sharp(picture).metadata()).toMatchObject({ width: 60, height: 40 });
    const [red, , blue] = await pixelAt(picture, 10, 8);
    expect(red - blue).toBeGreaterThan(200);
  }
});
