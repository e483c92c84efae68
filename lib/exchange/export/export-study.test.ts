import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import sharp from "sharp";
import { expect, test } from "vitest";
import { voteFor } from "../../testing/api-client.ts";
import { expectRefusal, startApi } from "../../testing/api.ts";
import { filesUnder, writeBatch } from "../../testing/batch.ts";
import { jsonLines, readJsonLines, tiebreak, writeFiles } from "../../testing/cli.ts";
import { exported, importInto } from "../../testing/exchange.ts";
import { flat } from "../../testing/images.ts";
import { scratch } from "../../testing/scratch.ts";
import { parquetStream } from "./parquet-stream.ts";

const arrayBufferOf = (bytes) => new Uint8Array(bytes).buffer;
const parquetRows = (bytes) => parquetReadObjects({ file: arrayBufferOf(bytes), utf8: false });

/** In `p2` people overturn the judge on one pair and tie another. In `p10` the judge left no name. */
async function study() {
  const root = scratch();
  const fox = writeBatch(
    path.join(root, "study/p2"),
    [
      [0, 1, "a"],
      [0, 2, "a"],
      [1, 2, "split"],
    ],
    { verdict: { brief: "a fox 狐", tags: { category: "animals" } } },
  );
  writeFiles(fox.root, { "metadata.csv": "file_name,model,seed\n0.bmp,alpha,7\n1.bmp,beta,\n" });
  await importInto(fox.root, "left,right,winner,voter\n0.bmp,1.bmp,right,Ann\n1.bmp,2.bmp,tie,Ann\n", {
    votes: true,
    judge: "Ann",
  });
  const owl = writeBatch(path.join(root, "study/p10"), [[0, 1, "b"]], { verdict: { brief: "an owl" } });
  writeFileSync(
    owl.file("matches.jsonl"),
    jsonLines(owl.rows("matches.jsonl").map((row) => ({ ...row, judge: null }))),
  );
  writeBatch(path.join(root, "study-2"), [[0, 1, "a"]]);
  const api = await startApi(root);
  const download = async (query) =>
    Buffer.from(await (await api.raw("GET", `/export?folder=study&${query}`)).arrayBuffer());
  return { root, fox, owl, api, download };
}

test("a study's Parquet file has a row for each pair with a winner, and label_0 says whether that is jpg_0", async () => {
  const { root, download } = await study();
  const before = filesUnder(root);
  const rows = await parquetRows(await download("format=parquet"));
  expect(rows).toMatchObject([
    {
      caption: "a fox 狐",
      batch: "p2",
      label_0: 0,
      label_1: 1,
      source_0: "alpha",
      source_1: "beta",
      decided_by: "human",
      by: ["Ann"],
      tags_0: '{"model":"alpha","seed":"7"}',
      batch_tags: '{"category":"animals"}',
    },
    { label_0: 1, file_1: "2.bmp", source_1: "2", decided_by: "judge", by: ["scripted"] },
    { caption: "an owl", batch: "p10", label_0: 0, by: ["unknown"] },
  ]);
  const widths = rows
    .flatMap((row) => [row.jpg_0, row.jpg_1])
    .map(async (bytes) => (await sharp(bytes).metadata()).width);
  expect(await Promise.all(widths)).toEqual([1, 2, 1, 3, 1, 2]);
  expect(await parquetRows(await download("format=parquet&peopleOnly=true"))).toEqual([rows[0]]);
  expect(filesUnder(root)).toEqual(before);
});

test("preferences keep the released keys, never have an empty `by`, and lead to their images", async () => {
  const { fox, download } = await study();
  const rows = (await download("format=preferences"))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rows[0]).toEqual({
    prompt: "a fox 狐",
    chosen: "1.bmp",
    rejected: "0.bmp",
    source: "human",
    by: ["Ann"],
    chosen_sha256: fox.images[1].sha256,
    rejected_sha256: fox.images[0].sha256,
    pair: fox.pairs[0].pair,
    batch: "p2",
    chosen_image_file_name: "p2/1.bmp",
    rejected_image_file_name: "p2/0.bmp",
    chosen_source: "beta",
    rejected_source: "alpha",
    chosen_tags: '{"model":"beta"}',
    rejected_tags: '{"model":"alpha","seed":"7"}',
    batch_tags: '{"category":"animals"}',
  });
  expect(rows.map(({ by }) => by)).toEqual([["Ann"], ["scripted"], ["unknown"]]);
  expect((await download("format=decisions")).toString().trim().split("\r\n")).toEqual([
    expect.stringMatching(/,pair,batch$/),
    expect.stringMatching(/,p2$/),
    expect.stringMatching(/,p2$/),
  ]);
});

test("answers to a study's goal count as people's, above the judge and where no judge looked", async () => {
  const root = scratch();
  writeBatch(path.join(root, "study/judged"), [[0, 1, "a"]]);
  writeBatch(path.join(root, "study/unjudged"), [], { size: 2 });
  writeBatch(path.join(root, "study/tied"), [[0, 1, "a"]]);
  const api = await startApi(root);
  await api.call("PUT", "/studies/goal", { folder: "study", budget: 3 });
  let task;
  for (let answers = 0; answers < 3; answers++) {
    ({ task } = await api.post("/tasks", { study: "study" }));
    await api.see(task);
    await api.vote(task, task.batch.name === "study/tied" ? { pick: "tie" } : voteFor(task, [1, 0]));
  }
  const rowsOf = async (query) =>
    (await (await api.raw("GET", `/export?folder=study&${query}`)).text())
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const preferred = ["judged", "unjudged"].map((batch) => ({ batch, chosen: "1.bmp", source: "human", by: ["lead"] }));
  expect(await rowsOf("format=preferences")).toMatchObject(preferred);
  expect(await rowsOf("format=preferences&peopleOnly=true")).toMatchObject(preferred);
  expect((await rowsOf("format=labels")).map((row) => row[row.pick]?.file ?? row.pick)).toEqual([
    "1.bmp",
    "tie",
    "1.bmp",
  ]);

  await api.undo(task);
  expect(await rowsOf("format=labels")).toHaveLength(2);
});

test("an archived batch is no part of a study's export", async () => {
  const { api, download } = await study();
  const { id } = (await api.get("/batches")).batches.find(({ name }) => name === "study/p2");
  await api.post("/archive", { batches: [id] });
  expect(await parquetRows(await download("format=parquet"))).toMatchObject([{ batch: "p10" }]);
});

test("a filter that does not fit, and a folder without batches, are refused", async () => {
  const { api } = await study();
  await expectRefusal(api.get("/export?folder=study&format=csv&peopleOnly=true"), 400, "invalid-filter");
  await expectRefusal(api.get(`/batches/${api.id}/export?format=bundle&peopleOnly=true`), 400, "invalid-filter");
  await expectRefusal(api.get("/export?folder=stud&format=parquet"), 404, "no-batch");
});

test("a PNG goes in byte for byte, and a turned JPEG upright", async () => {
  const root = scratch();
  const png = await flat(6, 4, "red").png().toBuffer();
  writeFiles(root, {
    "a.png": png,
    "b.jpg": await flat(6, 4, "blue").withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  });
  await importInto(root, "left,right,winner\na.png,b.jpg,left\n", { votes: true });
  const [row] = await parquetRows((await exported(await startApi(root), "parquet")).bytes);
  expect(Buffer.from(row.jpg_0)).toEqual(png);
  expect(await sharp(row.jpg_1).metadata()).toMatchObject({ width: 4, height: 6 });
});

test("rows are read only as fast as the file is taken", async () => {
  const images = [0, 1, 2].map(() => randomBytes(6 * 2 ** 20));
  let read = 0;
  async function* rows() {
    while (read < 7) yield { image: images[read++ % 3], by: ["a"] };
  }
  const stream = parquetStream({ image: "bytes", by: "texts" }, rows());
  const parts = [(await stream.next()).value];
  expect(read).toBe(3);
  for await (const part of stream) parts.push(part);
  const file = Buffer.concat(parts);
  expect(parquetMetadata(arrayBufferOf(file)).row_groups.map(({ num_rows }) => Number(num_rows))).toEqual([3, 3, 1]);
  expect((await parquetRows(file)).map(({ image }) => images.findIndex((own) => own.equals(image)))).toEqual([
    0, 1, 2, 0, 1, 2, 0,
  ]);
});

test("the command writes the server's file, and fails aloud when it must leave something out", async () => {
  const { root, fox, owl, download } = await study();
  const run = (...args) => tiebreak(root, "export", "study", "--format", ...args);
  expect((await run("parquet", "-o", "all.parquet")).json).toEqual({
    format: "parquet",
    file: "all.parquet",
    rows: 3,
    ok: true,
  });
  expect(readFileSync(path.join(root, "all.parquet"))).toEqual(await download("format=parquet"));
  await run("preferences", "--people-only", "-o", "people.jsonl");
  expect(readJsonLines(root, "people.jsonl")).toMatchObject([{ source: "human" }]);
  expect((await run("bundle", "-o", "all.zip")).json.error).toContain("study is a study of 2 batches");
  expect((await run("labels", "-o", "study/p2/artwright/matches.jsonl")).json.error).toContain(
    "part of the batch's record",
  );

  rmSync(path.join(fox.root, "2.bmp"));
  writeFileSync(owl.file("verdict.json"), "{");
  expect(await run("parquet", "-o", "all.parquet")).toMatchObject({
    code: 1,
    json: { rows: 1, leftOut: [expect.stringContaining("p2/2.bmp"), expect.stringContaining("p10 is left out")] },
  });
  expect(await parquetRows(readFileSync(path.join(root, "all.parquet")))).toHaveLength(1);
});
