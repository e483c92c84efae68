import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../../contract/digest.ts";
import { Batch } from "../../../folder/batch/batch.ts";
import { fillPromptBatch } from "../../../folder/creating/prompt-batch.ts";
import { Study, studyWorkFolders } from "../../../folder/creating/study.ts";
import { voteFor } from "../../../testing/api-client.ts";
import { startApi } from "../../../testing/api.ts";
import { importArena, standIn, writeStandIns } from "../../../testing/arena.ts";
import { filesUnder, numberedImage } from "../../../testing/batch.ts";
import { listTree, readText, tiebreak, writeFiles } from "../../../testing/cli.ts";
import { importInto, postBody } from "../../../testing/exchange.ts";
import { scratch } from "../../../testing/scratch.ts";

const MODELS = ["flux", "sdxl", "dall-e"];
const PROMPTS = { 1: "A fox, at dawn", 2: "An owl" };
const ROWS = [
  '1,"A fox, at dawn",animals,flux,sdxl,model_a',
  '1,"A fox, at dawn",animals,dall-e,flux,dall-e',
  "2,An owl,birds,flux,sdxl,model_b",
  "2,An owl,birds,sdxl,dall-e,tie",
];
const table = (rows = ROWS) => ["prompt_id,prompt,category,model_a,model_b,winner", ...rows].join("\n");
const RESULTS = { "A fox, at dawn": ["dall-e>flux", "flux>sdxl"], "An owl": ["dall-e=sdxl", "sdxl>flux"] };
const BY_ID = { group: ["prompt_id"], votes: true };

/** `nameOf(id, model)` says where each image lies. */
function images(nameOf = (id, model) => `${model}/${id}.bmp`, models = MODELS) {
  const files = Object.keys(PROMPTS).flatMap((id) =>
    models.map((model) => [nameOf(id, model), standIn(`${id} ${model}`)]),
  );
  const root = scratch();
  writeFiles(root, Object.fromEntries(files));
  return root;
}

/** Each batch's games by its brief, after checking that every item is the image of that prompt and model. */
async function resultsIn(study) {
  const results = {};
  for (const workDir of await studyWorkFolders(study)) {
    const { verdict, items, ledger } = await Batch.open(workDir);
    const id = Object.keys(PROMPTS).find((key) => PROMPTS[key] === verdict.brief);
    for (const item of items) expect(item.sha256).toBe(sha256(standIn(`${id} ${item.model}`)));
    const model = (image) => items.find((item) => item.sha256 === image.sha256).model;
    expect(results).not.toHaveProperty([verdict.brief]);
    results[verdict.brief] = [...ledger.pairs.values()]
      .map(({ a, b, outcome }) =>
        outcome === "a"
          ? `${model(a)}>${model(b)}`
          : outcome === "b"
            ? `${model(b)}>${model(a)}`
            : [a, b].map(model).sort().join("="),
      )
      .sort();
  }
  return results;
}

test.each([
  ["a folder for each model", (id, model) => `${model}/00${id}.bmp`, "prompt_id"],
  ["a folder for each prompt", (id, model) => `${id}/${model}.bmp`, "prompt_id"],
  ["one folder", (id, model) => `out/${model.toUpperCase()}_${id}.bmp`, "prompt_id"],
  [
    "files called after the prompt's words",
    (id, model) => `${model}/${PROMPTS[id].replaceAll(" ", "_")}.bmp`,
    "prompt",
  ],
  ["folders called after the prompt's words", (id, model) => `${PROMPTS[id]}/${model}.bmp`, "Prompt"],
  ["files called after its number, grouped by its words", (id, model) => `${model}/${id}.bmp`, "prompt"],
])("images in %s give a batch for each prompt, and a second import changes nothing", async (_, nameOf, column) => {
  const root = images(nameOf);
  const originals = filesUnder(root);
  const options = { group: [column], bothOrders: true };
  expect(await importArena(root, table(), options)).toMatchObject({
    rows: 4,
    newBatches: 2,
    newImages: 6,
    missing: [],
    warnings: [],
  });
  expect(await resultsIn(root)).toEqual(RESULTS);
  const after = filesUnder(root);
  expect(after).toMatchObject(originals);
  expect(await importArena(root, table(ROWS.toReversed()), options)).toMatchObject({
    newBatches: 0,
    newImages: 0,
    added: { looks: 0 },
  });
  expect(filesUnder(root)).toEqual(after);
});

test("a prompt's own folder becomes its batch, with nothing copied", async () => {
  const root = images((id, model) => `set/${id}/${model}.bmp`);
  const before = listTree(root);
  await importArena(root, table(), BY_ID);
  expect(listTree(root).filter((name) => !name.includes("artwright"))).toEqual(before);
  const { verdict } = await Batch.open(path.join(root, "set/2/artwright"));
  expect(verdict).toMatchObject({ brief: "An owl", tags: { category: "birds", prompt_id: "2" } });
});

test("the command takes paths from the table's columns, and makes valid batches elsewhere", async () => {
  const nameOf = (id, model) => `img/${sha256(id + model).slice(0, 8)}.bmp`;
  const root = images(nameOf);
  const rows = ROWS.map((row) => {
    const [id, left, right] = [row[0], ...row.split(",").slice(-3)];
    return `${row},${nameOf(id, left)},${nameOf(id, right).replace("/", "\\")},hard`;
  });
  writeFiles(root, { "arena.csv": table(rows).replace("winner", "winner,image_a,image_b,Level") });
  const study = path.join(scratch(), "new", "study");
  const run = (...flags) =>
    tiebreak(
      scratch(),
      "import",
      path.join(root, "arena.csv"),
      "--into",
      study,
      "--votes",
      "--group",
      "prompt",
      "--tag",
      "level",
      ...flags,
    );
  const { file: _file, dryRun: _dryRun, ...foreseen } = (await run("--dry-run")).json;
  expect(existsSync(study)).toBe(false);
  expect((await run()).json).toEqual({ ...foreseen, newBatches: 2, study });
  expect(await resultsIn(study)).toEqual(RESULTS);
  expect(readdirSync(study)).toEqual(["a-fox-at-dawn", "an-owl"]);
  expect((await tiebreak(study, "verdict", "validate", "an-owl")).json.valid).toBe(true);
  expect((await Batch.open(path.join(study, "an-owl/artwright"))).verdict.tags).toEqual({
    category: "birds",
    level: "hard",
  });
});

test("where only paths are given, the models' folders are the sources", async () => {
  const root = images();
  const content = "prompt,chosen,rejected\nAn owl,sdxl/2.bmp,flux/2.bmp";
  for (const newImages of [2, 0])
    expect(await importArena(root, content, { group: ["prompt"], votes: true })).toMatchObject({ newImages });
  expect(await resultsIn(root)).toEqual({ "An owl": ["sdxl>flux"] });
});

test("a table joins a study that was made from folders, though it knows the prompts otherwise", async () => {
  const [originals, root] = [images(), scratch()];
  const study = await Study.open(root);
  for (const [id, text] of Object.entries(PROMPTS)) {
    const prompt = { id: `file-${id}`, text };
    const arriving = MODELS.map((model) => ({
      path: path.join(originals, model, `${id}.bmp`),
      sha256: sha256(standIn(`${id} ${model}`)),
      stem: "x",
      tags: { model },
    }));
    await fillPromptBatch(study.placeOf(prompt), prompt, arriving);
  }
  for (const group of ["prompt_id", "prompt", "prompt_id"])
    expect(await importArena(root, table(), { group: [group], votes: true })).toMatchObject({
      newBatches: 0,
      newImages: 0,
      missing: [],
    });
  expect(await resultsIn(root)).toEqual(RESULTS);
});

test("a missing, a damaged and a copied image are reported, and their rows come in once they are mended", async () => {
  const root = images(undefined, ["flux", "sdxl"]);
  writeFiles(root, { "dall-e/1.bmp": "no image", "twin/2.bmp": standIn("2 flux") });
  const result = await importArena(root, table([...ROWS, "2,An owl,birds,twin,sdxl,model_a"]), BY_ID);
  expect(result).toMatchObject({ rows: 5, skipped: 3, newVotes: 2 });
  expect(result.missing).toEqual([
    { batch: "1", source: "dall-e", cause: expect.stringContaining("left out") },
    { batch: "2", source: "dall-e" },
    { batch: "2", source: "twin", cause: "it is identical to that of flux" },
  ]);
  writeFiles(root, { "dall-e/1.bmp": standIn("1 dall-e"), "2/dall-e.bmp": standIn("2 dall-e") });
  expect(await importArena(root, table(), BY_ID)).toMatchObject({ newImages: 2, newVotes: 2, missing: [] });
  expect(await resultsIn(root)).toEqual(RESULTS);
});

test("a fourth model keeps a reviewer's answer, also in a batch that was renamed", async () => {
  const root = scratch();
  writeFiles(root, Object.fromEntries([...MODELS, "new"].map((model, n) => [`${model}/2.bmp`, numberedImage(n)])));
  const rows = ROWS.slice(2);
  await importArena(root, table(rows), { group: ["prompt"], bothOrders: true });
  const api = await startApi(root);
  await api.call("PUT", `/batches/${api.id}/goal`, { kind: "everything" });
  const task = await api.take(api.id);
  await api.vote(task, voteFor(task, [2, 1, 0]));
  await expect.poll(() => JSON.parse(readText(root, "an-owl/artwright/verdict.json")).abstained).toEqual([]);
  await expect.poll(() => existsSync(path.join(root, "an-owl/artwright/.tiebreak.lock"))).toBe(false);
  renameSync(path.join(root, "an-owl"), path.join(root, "owls"));
  const grown = table([...rows, "2,An owl,birds,new,flux,model_a"]);
  expect(await importArena(root, grown, { group: ["prompt"], bothOrders: true })).toMatchObject({
    newBatches: 0,
    newImages: 1,
    added: { pairs: 1, looks: 2 },
  });
  const { verdict } = await Batch.open(path.join(root, "owls/artwright"));
  expect([verdict.abstained, verdict.items.length, verdict.ranking[0].file]).toEqual([[], 4, "dall-e.bmp"]);
});

test.each([
  [
    table(ROWS.map((row) => row.replace("birds", "animals"))),
    ["category"],
    '"animals" has the prompts "A fox, at dawn" and "An owl"',
  ],
  [table([...ROWS, ",An owl,birds,flux,sdxl,tie"]), ["prompt_id"], "line 6: the row has no prompt_id"],
  [table([...ROWS, "1,A hare,,flux,sdxl,tie"]), ["prompt"], '"flux/1.bmp" fits both'],
  [table(), ["topic"], 'the file has no column "topic"'],
  [table(["9,A yak,,flux,sdxl,tie"]), ["prompt_id"], 'no file such as "9/flux.png" or "flux/9.png"'],
])("a table that would mix prompts, or finds no image, is refused whole (%#)", async (content, group, cause) => {
  const root = images();
  const before = listTree(root);
  await expect(importArena(root, content, { group })).rejects.toThrow(cause);
  expect(listTree(root)).toEqual(before);
});

test("a prompt never borrows a file of that name from another prompt's folder", async () => {
  const root = writeStandIns(scratch(), ["1/a.bmp", "1/b.bmp", "2/a.bmp"]);
  const content = "prompt_id,left,right,winner\n1,a.bmp,b.bmp,left\n2,a.bmp,b.bmp,left";
  expect(await importArena(root, content, BY_ID)).toMatchObject({
    batches: 1,
    missing: [{ batch: "2", source: "b.bmp" }],
  });
});

test("a number that now stands for another prompt is refused", async () => {
  const root = images();
  await importArena(root, table(), BY_ID);
  await expect(importArena(root, table(["2,A hare,,flux,sdxl,tie"]), BY_ID)).rejects.toThrow(
    'is for the prompt "An owl"',
  );
});

test("without --group, rows about several prompts are refused with the remedy, and numbers are warned of", async () => {
  const root = images();
  const rows = "left,right,winner\nAn owl,flux/2,sdxl/2,left\nA fox,flux/1,sdxl/1,left";
  await expect(importInto(root, `prompt,${rows}`)).rejects.toThrow(/about 2 prompts.*--group prompt/);
  await expect(importInto(root, table().replace("prompt,", "text,"))).rejects.toThrow(
    /no image "flux".*--group prompt_id/,
  );
  expect(existsSync(path.join(root, "artwright"))).toBe(false);
  expect((await importInto(images(), `question_id,${rows}`)).warnings[0]).toContain("--group question_id");
  expect((await importInto(root, `prompt,${rows}`, { oneBatch: true })).added.pairs).toBe(2);
  await expect(importArena(root, table(), BY_ID)).rejects.toThrow("it is a batch itself");
});

test("the route previews, imports and lists a study, and passes over a batch that is signed off", async () => {
  const served = images((id, model) => `renders/${model}/${id}.bmp`);
  const api = await startApi(served);
  const query = "?folder=studies/may&images=renders&group=prompt_id&votes=true";
  const before = listTree(served);
  const { result } = await postBody(api, `/studies/import/preview${query}`, table());
  expect(listTree(served)).toEqual(before);
  expect(await postBody(api, `/studies/import${query}`, table())).toEqual({ status: 200, ...result, newBatches: 2 });
  const { batches } = await api.get("/batches");
  expect(batches.map(({ name }) => name).sort()).toEqual(["studies/may/1", "studies/may/2"]);

  await api.signOff(batches.find(({ name }) => name.endsWith("1")).id);
  const signed = filesUnder(path.join(served, "studies/may/1"));
  const more = table(['1,"A fox, at dawn",,sdxl,dall-e,tie', "2,An owl,,flux,dall-e,tie"]);
  expect(await postBody(api, `/studies/import${query}`, more)).toMatchObject({
    rows: 2,
    skipped: 1,
    added: { rulings: 1 },
    warnings: [expect.stringContaining("signed off")],
  });
  expect(filesUnder(path.join(served, "studies/may/1"))).toEqual(signed);
});

test("the route keeps to the served folders", async () => {
  const [served, outside] = [images(), images()];
  mkdirSync(path.join(served, ".hidden"));
  symlinkSync(outside, path.join(served, "link"), "junction");
  const api = await startApi(served);
  const before = [served, outside].map(listTree);
  for (const query of [
    "folder=../x",
    "folder=link",
    "folder=link/x",
    "folder=.hidden",
    "folder=x&images=link",
    "folder=x&images=none",
  ]) {
    const { status } = await postBody(api, `/studies/import?group=prompt_id&${query}`, table());
    expect([400, 404, 409], query).toContain(status);
  }
  expect([served, outside].map(listTree)).toEqual(before);
});

test("a batch that the route made of copies can be deleted, and one made of the user's own folder cannot", async () => {
  const served = images((id, model) => (id === "1" ? `1/${model}.bmp` : `${model}/2.bmp`));
  const originals = filesUnder(served);
  const api = await startApi(served);
  await postBody(api, "/studies/import?group=prompt_id&votes=true", table());
  const { batches } = await api.get("/batches");
  const answers = {};
  for (const { id, name } of batches) answers[name] = (await api.raw("DELETE", `/batches/${id}?name=${name}`)).ok;
  expect([answers, existsSync(path.join(served, "2"))]).toEqual([{ 1: false, 2: true }, false]);
  expect(filesUnder(served)).toMatchObject(originals);
});
