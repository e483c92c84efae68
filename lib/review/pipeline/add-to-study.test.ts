import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { verifyFolder } from "../../folder/results/verify.ts";
import { startApi } from "../../testing/api.ts";
import { numberedImage } from "../../testing/batch.ts";
import { readText, writeFiles } from "../../testing/cli.ts";
import { postBody } from "../../testing/exchange.ts";
import { formOf, modelFiles, PROMPTS_CSV } from "../../testing/model-folders.ts";
import { scratch } from "../../testing/scratch.ts";

async function served() {
  const root = scratch();
  const api = await startApi(root);
  const add = (files, query = "folder=studies/first") => postBody(api, `/studies/images?${query}`, formOf(files));
  return { root, api, add };
}

const TWO = { ...modelFiles(["runs/alpha", "runs/beta"]), "runs/prompts.csv": PROMPTS_CSV };

test("uploaded folders become a study, a later model leaves a signed-off batch alone, and all can be deleted", async () => {
  const { root, api, add } = await served();
  expect(await add(TWO)).toMatchObject({ status: 200, folder: "studies/first", added: { batches: 3, images: 6 } });
  const { batches } = await api.get("/batches");
  const ids = Object.fromEntries(batches.map(({ name, id }) => [path.posix.basename(name), id]));
  expect(batches.map(({ brief }) => brief).sort()).toEqual(["a fox", "a teapot", "an owl, asleep"]);
  await postBody(api, `/batches/${ids["001"]}/import?votes=true`, "left,right,winner\nalpha,beta,left\n");
  await api.signOff(ids["001"]);

  expect(await add(modelFiles(["gamma"], 20))).toMatchObject({
    added: { batches: 0, images: 2 },
    sources: [{}, {}, { source: "gamma", missing: ["001"] }],
    warnings: [expect.stringMatching(/^1 batch is signed off.*001$/)],
  });
  await add({ ...TWO, "runs/prompts.csv": PROMPTS_CSV.replaceAll("animals", "beasts") });
  expect(readText(root, "studies/first/001/artwright/verdict.json")).toContain("beasts");
  expect(await verifyFolder(path.join(root, "studies/first/001/artwright"))).toMatchObject({ holds: true });
  expect((await api.get(`/batches/${ids["001"]}`)).stage).toBe("accepted");
  expect((await api.get(`/batches/${ids["002"]}`)).images).toBe(3);

  for (const { id, name } of batches) await api.call("DELETE", `/batches/${id}?name=${name}`);
  expect(readdirSync(path.join(root, "studies/first"))).toEqual([]);
  expect(readdirSync(root)).toEqual(["studies"]);
});

test("an upload reads and writes nothing outside the served folder, and nothing inside a batch", async () => {
  const { root, add } = await served();
  const outside = scratch();
  writeFiles(outside, { "private.bmp": numberedImage(60) });
  mkdirSync(path.join(outside, "study"));
  symlinkSync(path.join(outside, "study"), path.join(root, "link"), "junction");
  const table = `file_name,prompt,reference\n001,a fox,${path.join(outside, "private.bmp")}\n`;
  expect((await add({ ...TWO, "runs/prompts.csv": table })).error.message).toContain("was not found");
  expect((await add(TWO, "folder=link")).error.message).toContain("a link");
  expect((await add(TWO, "folder=../up")).status).toBe(400);
  expect((await add(TWO, "prompts=../../prompts.csv")).status).toBe(400);
  expect((await add({ "001.bmp": numberedImage(1) })).error.message).toContain("without a folder");
  expect([readdirSync(root), readdirSync(path.join(outside, "study"))]).toEqual([["link"], []]);

  await add(TWO, "folder=one");
  expect((await add(TWO, "folder=one/001")).error.message).toContain("it is a batch itself");
  expect((await add(TWO, "folder=one/001/inner")).error.message).toContain("inside another batch");
});
