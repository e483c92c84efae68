import { mkdirSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { filesUnder, writeBatch } from "../lib/testing/batch.ts";
import { writeFiles } from "../lib/testing/cli.ts";
import { fromAutomatic1111 } from "../lib/testing/generated.ts";
import { modelFiles, PROMPTS_CSV } from "../lib/testing/model-folders.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

async function choose(page, button, file) {
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await choosing).setFiles(file);
}

test("folders of images become a study, and a fourth model joins it", async ({ page, serve, scratch }) => {
  const [served, runs] = [path.join(scratch, "served"), path.join(scratch, "runs")];
  mkdirSync(served);
  writeFiles(runs, { ...modelFiles(["alpha", "beta", "gamma", "delta"]), "my prompts.csv": PROMPTS_CSV });
  rmSync(path.join(runs, "gamma/002.bmp"));
  const before = filesUnder(runs);
  await page.goto((await serve([served])).url);

  await page.getByRole("link", { name: "Compare models" }).click();
  for (const model of ["alpha", "beta", "gamma", "delta"]) await choose(page, "Add a folder", path.join(runs, model));
  await page.getByRole("button", { name: "Remove delta" }).click();
  await choose(page, "Add a table of prompts", path.join(runs, "my prompts.csv"));
  await page.getByLabel("Name of its folder").fill("spring");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add 8 images" }).click();
  await expect(page.getByText("The study has 3 prompts and 3 models.")).toBeVisible();
  await expect(page.getByRole("row", { name: "gamma 2 002" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open the leaderboard" }).click();
  await page.getByRole("link", { name: "Add a model" }).click();
  await choose(page, "Add a folder", path.join(runs, "delta"));
  await page.getByRole("button", { name: "Add 3 images" }).click();
  await expect(page.getByText("The study has 3 prompts and 4 models.")).toBeVisible();
  expect(readdirSync(served)).toEqual(["spring"]);
  expect(filesUnder(runs)).toEqual(before);
  await page.getByRole("link", { name: "See the batches" }).click();
  await expect(page.getByText("an owl, asleep")).toBeVisible();
});

test("a generator's output is refused by name, and taken by prompt", async ({
  page,
  serve,
  scratch,
  browserErrors,
}) => {
  const served = path.join(scratch, "served");
  mkdirSync(served);
  writeFiles(scratch, {
    "outputs/1.png": await fromAutomatic1111("red", "a fox", "sd15"),
    "outputs/2.png": await fromAutomatic1111("blue", "a fox", "sdxl"),
  });
  await page.goto(`${(await serve([served])).url}/compare-models`);
  await choose(page, "Add a folder", path.join(scratch, "outputs"));
  await page.getByLabel("Name of its folder").fill("daily");
  browserErrors.allow(/422/);
  await page.getByRole("button", { name: "Add 2 images" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("group by the prompt in each PNG");
  expect(readdirSync(served)).toEqual([]);

  await page.getByRole("button", { name: "A generator’s output" }).click();
  await page.getByRole("button", { name: "Add 2 images" }).click();
  await expect(page.getByRole("row", { name: "sdxl 1 none" })).toBeVisible();
  expect(readdirSync(path.join(served, "daily"))).toEqual(["a-fox"]);
});

test("tags show behind an answer and on an image's page, and not before", async ({ page, serve, scratch }) => {
  const { images } = writeBatch(scratch, [[0, 1, "split"]], { verdict: { tags: { category: "animals" } } });
  writeFiles(scratch, { "metadata.csv": "file_name,model\n0.bmp,<b>alpha</b>\n1.bmp,beta\n" });
  const { url } = await serve([scratch]);
  const [{ id }] = (await (await page.request.get(`${url}/api/v1/batches`)).json()).batches;
  await page.goto(`${url}/batches/${id}/review`);
  const left = page.getByRole("button", { name: /^Left/ });
  await expect(left).toBeEnabled();
  expect(await page.content()).not.toContain("beta");
  await left.click();
  await page.keyboard.press("i");
  await expect(page.getByRole("dialog").getByRole("definition")).toHaveCount(2);
  await expect(page.getByRole("dialog")).toContainText("<b>alpha</b>");
  await expectAccessible(page);

  await page.goto(`${url}/batches/${id}/images/${images[1].sha256}`);
  await expect(page.getByRole("definition").filter({ hasText: /^(beta|animals)$/ })).toHaveText(["beta", "animals"]);
  await expectAccessible(page);
});
