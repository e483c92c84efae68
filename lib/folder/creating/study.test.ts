import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { batchTags } from "../../contract/tags.ts";
import { flat, sourceOf } from "../../testing/images.ts";
import { scratch } from "../../testing/scratch.ts";
import { imageTags } from "../tags/image-tags.ts";
import { fillPromptBatch } from "./prompt-batch.ts";
import { Study } from "./study.ts";

async function image(colour: string, stem: string, tags = {}) {
  const file = path.join(scratch(), "original.PNG");
  await flat(8, 8, colour).png().toFile(file);
  return { ...sourceOf(file), stem, tags };
}

test("each prompt gets a folder of its own, with a name that every system takes", async () => {
  const study = await Study.open(path.join(scratch(), "study"));
  const names = ["A fox, at dawn!", "a fox at dawn", " A fox,\r\nat dawn!", "../..", "CON", "refs", "狐"].map(
    (text) => study.placeOf({ text }).name,
  );
  expect(names).toEqual([
    "a-fox-at-dawn",
    "a-fox-at-dawn-2",
    "a-fox-at-dawn",
    "prompt",
    "con-prompt",
    "refs-prompt",
    "狐",
  ]);
  expect(["1", "2"].map((id) => study.placeOf({ id, text: "an owl" }).name)).toEqual(["1", "2"]);
});

test("a batch is found again after a renaming, takes only what it lacks, and refuses another prompt", async () => {
  const directory = scratch();
  const prompt = { id: "001", text: "a fox", tags: { category: "animals" } };
  const [red, blue] = [await image("red", "org/alpha", { model: "org/alpha" }), await image("blue", "org/alpha")];
  const sketch = await image("white", "sketch");
  await fillPromptBatch((await Study.open(directory)).placeOf(prompt), prompt, [red], [sketch]);
  renameSync(path.join(directory, "001"), path.join(directory, "fox"));

  const study = await Study.open(directory);
  const place = study.placeOf({ id: "001", text: "" });
  expect(place).toMatchObject({ name: "fox", isNew: false });
  const { batch, added } = await fillPromptBatch(place, { id: "001", text: "" }, [red, blue], [sketch]);
  expect(added).toEqual({ images: 1, references: 0 });
  expect(readdirSync(batch.root).sort()).toEqual(["artwright", "org_alpha-2.png", "org_alpha.png", "refs"]);
  expect(batch.verdict).toMatchObject({ brief: "a fox", references: [{ file: "refs/sketch.png" }] });
  expect(batchTags(batch.verdict)).toEqual({ category: "animals" });
  const text = readFileSync(batch.verdictFile.path, "utf8");
  await fillPromptBatch(place, prompt, [red, blue], [sketch]);
  expect(readFileSync(batch.verdictFile.path, "utf8")).toBe(text);
  expect(() => study.placeOf({ id: "001", text: "an owl" })).toThrow('the batch fox is for the prompt "a fox"');
});

test("an item's tags stand above a metadata file's, and a source is the model or else the file's name", async () => {
  const prompt = { text: "a fox" };
  const images = [await image("red", "a", { model: "alpha" }), await image("blue", "b"), await image("green", "c.v2")];
  const { batch } = await fillPromptBatch((await Study.open(scratch())).placeOf(prompt), prompt, images);
  writeFileSync(path.join(batch.root, "metadata.csv"), "\uFEFFMy run\r\nFile name;Model;Seed\r\nA.png;other;007\r\n");
  writeFileSync(
    path.join(batch.root, "metadata.jsonl"),
    '{"file_name":"./b.png","model":"beta","boxes":[1]}\nbroken\n',
  );
  expect([...(await imageTags(await batch.snapshot())).values()]).toEqual([
    { source: "alpha", tags: { model: "alpha", seed: "007" } },
    { source: "beta", tags: { model: "beta" } },
    { source: "c.v2", tags: {} },
  ]);
});
