import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Batch } from "../../folder/batch/batch.ts";
import { FileHashes } from "../../folder/disk/file-hashes.ts";
import { imageTags } from "../../folder/tags/image-tags.ts";
import { filesUnder, numberedImage } from "../../testing/batch.ts";
import { readText, writeFiles } from "../../testing/cli.ts";
import { importInto } from "../../testing/exchange.ts";
import { comfyGraph, comfyText, fromAutomatic1111, pngWith } from "../../testing/generated.ts";
import { modelFiles, PROMPTS_CSV } from "../../testing/model-folders.ts";
import { scratch } from "../../testing/scratch.ts";
import { gatherStudy } from "./gather-study.ts";

function originals(files) {
  const [base, study] = [scratch(), path.join(scratch(), "study")];
  writeFiles(base, files);
  return {
    base,
    study,
    gather: (folders, options = {}) => gatherStudy(study, { base, folders, hashes: new FileHashes() }, options),
    verdict: (name) => JSON.parse(readText(study, name, "artwright/verdict.json")),
  };
}

const MODELS = ["alpha", "beta", "gamma"];
const prompts = "prompts.csv";

test("a folder for each model gives a batch for each prompt, says what is missing, and leaves the originals", async () => {
  const table =
    "file_name,prompt,category,source_image\n001.png,a fox,animals,sources/cat.bmp\n002.png,an owl,,\n003.png,a pot,things,\n004.png,a cup,,\n";
  const { base, study, gather, verdict } = originals({
    ...modelFiles(MODELS),
    "sources/cat.bmp": numberedImage(50),
    [prompts]: table,
  });
  rmSync(path.join(base, "gamma/002.bmp"));
  const before = filesUnder(base);
  expect(await gather(["."])).toEqual({
    batches: 3,
    added: { batches: 3, images: 8, references: 1 },
    sources: [
      { source: "alpha", images: 3, lacks: 0, missing: [] },
      { source: "beta", images: 3, lacks: 0, missing: [] },
      { source: "gamma", images: 2, lacks: 1, missing: ["002"] },
    ],
    warnings: ['1 prompt has no image: line 5 ("004.png")'],
  });
  expect(verdict("001")).toMatchObject({
    brief: "a fox",
    tags: { category: "animals" },
    items: MODELS.map((model) => ({ model, file: `${model}.bmp`, sha256: before[path.join(model, "001.bmp")] })),
    references: [{ file: "refs/cat.bmp" }],
  });
  expect(filesUnder(base)).toEqual(before);

  const made = filesUnder(study);
  expect((await gather([...MODELS, "sources"], { prompts })).added).toEqual({ batches: 0, images: 0, references: 0 });
  expect(filesUnder(study)).toEqual(made);
});

test("a fourth model needs no table, and every look and ruling stays", async () => {
  const { study, gather, verdict } = originals({ ...modelFiles([...MODELS, "delta"]), [prompts]: PROMPTS_CSV });
  await gather(MODELS, { prompts });
  const root = path.join(study, "001");
  await importInto(root, "left,right,winner\nalpha,beta,left\nbeta,alpha,right\n");
  await importInto(root, "left,right,winner\nalpha,gamma,right\n", { votes: true });
  const records = () => ["pairs", "matches", "review"].map((name) => readText(root, `artwright/${name}.jsonl`));
  const [before, { ranking }] = [records(), verdict("001")];

  expect(await gather(["delta"])).toMatchObject({ added: { batches: 0, images: 3 }, warnings: [] });
  expect(records()).toEqual(before);
  expect(verdict("001")).toMatchObject({
    brief: "a fox",
    ranking,
    items: [{ id: "A" }, {}, {}, { id: "D", model: "delta" }],
  });
});

test.each([
  [
    "a spreadsheet's",
    "\uFEFFMy prompts;;\r\n;;\r\nID;Prompt;Category\r\n1;a fox;animals\r\n;;\r\n2;an owl, asleep;animals\r\n",
  ],
  [
    "JSON Lines",
    '{"id":1,"Prompt":"a fox","category":"animals"}\n{"id":2,"prompt":"an owl, asleep","category":"animals"}\n',
  ],
  [
    "Markdown",
    "| File name | Caption | category |\n|---|---|---|\n| 001.JPG | a fox | animals |\n| 002 | an owl, asleep | animals |\n",
  ],
])("%s table reads as a clean one", async (_form, table) => {
  const { gather, verdict } = originals({ ...modelFiles(["a", "b"]), table });
  const { warnings } = await gather(["a", "b"], { prompts: "table" });
  expect([verdict("001").brief, verdict("002").brief, verdict("002").tags]).toEqual([
    "a fox",
    "an owl, asleep",
    { category: "animals" },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^1 batch has no brief.*003$/)]);
});

test.each([
  ["file_name,words\n001,a fox\n", "a column called prompt"],
  ["prompt\na fox, at dawn\n", "needs a column file_name"],
  ["file_name,prompt\n001,a fox\n1,an owl\n", 'line 2 and line 3 give "1" different prompts'],
  ["file_name,prompt\n001,a fox, at dawn\n", "line 2 of the prompts: more cells"],
  ["file_name,prompt\nfox,a fox\n", "no row of the prompts names an image"],
  ["file_name,prompt,reference\n001,a fox,001.bmp\n", 'the source image "001.bmp" was not found'],
])("the table %j is refused, and nothing is written", async (table, cause) => {
  const { study, gather } = originals({ ...modelFiles(["a", "b"]), table });
  await expect(gather(["a", "b"], { prompts: "table" })).rejects.toThrow(cause);
  expect(existsSync(study)).toBe(false);
});

test("images of different prompts never meet", async () => {
  const { study, gather } = originals({
    ...modelFiles(["a", "b", "c"]),
    [prompts]: PROMPTS_CSV,
    "other.csv": "file_name,prompt\n003,a kettle\n",
    "x/1.png": await fromAutomatic1111("red", "a fox", "m"),
    "y/1.png": await fromAutomatic1111("blue", "an owl", "m"),
    "z/2.png": await pngWith("green"),
  });
  await expect(gather(["x", "y"])).rejects.toThrow(/y.1.png was made from another prompt than x.1.png.*--generated/);
  await expect(gather(["x", "z"])).rejects.toThrow("no file name occurs for two models");
  await gather(["a", "b"], { prompts });
  const before = filesUnder(study);
  await expect(gather(["c"], { prompts: "other.csv" })).rejects.toThrow('the batch 003 is for the prompt "a teapot"');
  expect(filesUnder(study)).toEqual(before);
});

test("a damaged image and another model's twin are left out, and a remade one joins the first", async () => {
  const files = modelFiles(["run1/out", "run2/out"]);
  const { base, study, gather } = originals({
    ...files,
    "run2/out/001.bmp": "no image",
    "run2/out/002.bmp": files["run1/out/002.bmp"],
    [prompts]: PROMPTS_CSV,
  });
  const { sources, warnings } = await gather(["run1/out", "run2/out"], { prompts });
  expect(sources).toMatchObject([
    { source: "run1", lacks: 0 },
    { source: "run2", missing: ["001", "002"] },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/001.bmp is left out/),
    expect.stringMatching(/002.bmp is left out: it is identical to the image of run1/),
  ]);

  writeFiles(base, { "run1/out/003.bmp": numberedImage(40) });
  expect((await gather(["run1/out"], { model: "run1" })).warnings).toEqual([
    expect.stringMatching(/now has both: 003$/),
  ]);
  expect(readdirSync(path.join(study, "003")).sort()).toEqual(["artwright", "run1-2.bmp", "run1.bmp", "run2.bmp"]);
});

test("doing it again completes a batch that a crash left without its verdict", async () => {
  const files = modelFiles(["a", "b"]);
  const { study, gather } = originals(files);
  writeFiles(study, { "001/a.bmp": files["a/001.bmp"] });
  mkdirSync(path.join(study, "001/artwright"));
  await gather(["a", "b"]);
  expect([readdirSync(study), readdirSync(path.join(study, "001"))]).toEqual([
    ["001", "002", "003"],
    ["a.bmp", "artwright", "b.bmp"],
  ]);
});

test("a generator's output is grouped by the prompt in its PNGs, over days and generators", async () => {
  const { base, study, gather, verdict } = originals({
    "out/monday/00001-7.png": await fromAutomatic1111("red", "a fox <lora:ink:1>", "sd15", 7),
    "out/monday/00002-8.png": await fromAutomatic1111("blue", "an owl", "sd15", 8),
    "out/monday/grid-0001.png": await fromAutomatic1111("black", "a fox", "sd15"),
    "out/holiday.png": await pngWith("white"),
    "kinds.csv": "prompt,category\na  fox,animals\n",
  });
  expect((await gather(["out"], { generated: true, prompts: "kinds.csv" })).warnings).toEqual([
    expect.stringMatching(/^1 grid is left out/),
    expect.stringMatching(/^1 image is left out, for naming no prompt.*holiday.png/),
  ]);
  writeFiles(base, {
    "out/ComfyUI_00001_.png": await pngWith("green", { prompt: comfyText(comfyGraph("a fox", "sdxl")) }),
  });
  expect(await gather(["out"], { generated: true })).toMatchObject({
    added: { batches: 0, images: 1 },
    sources: [
      { source: "sd15", images: 2 },
      { source: "sdxl", missing: ["an-owl"] },
    ],
  });
  expect(verdict("a-fox")).toMatchObject({ brief: "a fox", tags: { category: "animals" } });
  const batch = await Batch.open(path.join(study, "a-fox/artwright"));
  expect([...(await imageTags(await batch.snapshot())).values()]).toMatchObject([
    { source: "sd15", tags: { seed: "7", sampler: "Euler a", lora: "ink:1", negative_prompt: "blurry" } },
    { source: "sdxl", tags: { seed: "5", sampler: "euler" } },
  ]);
});
