import { existsSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { writeStandIns } from "../lib/testing/arena.ts";
import { filesUnder, numberedImage, writeBatch } from "../lib/testing/batch.ts";
import { readText } from "../lib/testing/cli.ts";
import { zipOf } from "../lib/testing/zip.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const csv = (name, text, encoding = "utf8") => ({ name, mimeType: "text/csv", buffer: Buffer.from(text, encoding) });

async function openImport(page, serve, scratch) {
  const batch = writeBatch(path.join(scratch, "fox"), [
    [0, 1, "split"],
    [1, 2, "split"],
    [0, 2, "a"],
  ]);
  const { url } = await serve([scratch]);
  const { batches } = await (await page.request.get(`${url}/api/v1/batches`)).json();
  await page.goto(`${url}/batches/${batches[0].id}`);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  const dialog = page.getByRole("dialog", { name: "Import comparisons" });
  return { batch, dialog, button: dialog.getByRole("button", { name: "Import the file" }) };
}

test("a file is decoded, mapped and previewed before anything is written", async ({ page, serve, scratch }) => {
  const { batch, dialog, button } = await openImport(page, serve, scratch);
  const before = filesUnder(batch.root);
  const file = csv("votes.csv", "Day 2\n\nfirst;second;won;voter\n0.bmp;1.bmp;1;Zoé\n1.bmp;2.bmp;0;Zoé\n", "latin1");
  await dialog.getByLabel("File", { exact: true }).setInputFiles(file);
  await expect(dialog.getByRole("alert")).toContainText("not UTF-8 text");
  await expect(dialog).not.toContainText("--");
  await dialog.getByLabel("Encoding").selectOption("windows-1252");
  await expect(dialog).toContainText("a table with semicolons, and its header is on line 3");
  await expect(dialog.getByRole("cell", { name: "Zoé" })).toHaveCount(2);

  await dialog.getByLabel("Each row is").selectOption("true");
  await dialog.getByLabel("Left column").selectOption("first");
  await dialog.getByLabel("Right column").selectOption("second");
  await dialog.getByLabel("Winner column").selectOption("won");
  await dialog.getByLabel("What 1 means").selectOption("right");
  await dialog.getByLabel("What 0 means").selectOption("left");
  await expect(dialog.getByRole("status")).toContainText("Importing 2 rows will add 2 votes and 2 rulings");
  await expectAccessible(page);
  expect(filesUnder(batch.root)).toEqual(before);

  await button.click();
  await expect(dialog.getByRole("status")).toContainText("Read 2 rows, and added 2 votes and 2 rulings");
  await expect.poll(() => batch.verdict().ranking[0]?.file).toBe("1.bmp");
  expect(batch.rows("matches.jsonl").at(-1).judge).toBe("human:Zoé");
});

test("another layout is chosen, and rows about several prompts are held back", async ({ page, serve, scratch }) => {
  const { batch, dialog, button } = await openImport(page, serve, scratch);
  await dialog
    .getByLabel("File", { exact: true })
    .setInputFiles(csv("p.csv", "prompt,good,bad\na fox,1,0\nan owl,1,2\n"));
  await dialog.getByLabel("Each row is").selectOption("true");
  await dialog.getByLabel("A row holds").selectOption("winner-loser");
  await dialog.getByLabel("Winner column").selectOption("good");
  await dialog.getByLabel("Loser column").selectOption("bad");
  await expect(dialog.getByRole("alert")).toContainText(/about 2 prompts.*Import a table/);
  await expect(button).toBeDisabled();
  await dialog.getByLabel("These prompts belong together").check();
  await button.click();
  await expect.poll(() => batch.verdict().ranking[0]?.file).toBe("1.bmp");
});

test("an arena table becomes a study on a phone, and adds nothing the second time", async ({
  page,
  serve,
  scratch,
}) => {
  writeStandIns(scratch, ["renders/flux/1.bmp", "renders/sdxl/1.bmp", "renders/flux/2.bmp", "renders/sdxl/2.bmp"]);
  const rows = ["1,A fox,animals,flux,sdxl,model_a", "2,An owl,birds,flux,sdxl,tie", "2,An owl,birds,new,sdxl,model_b"];
  const file = csv("may.csv", ["prompt_id,prompt,category,model_a,model_b,winner", ...rows].join("\n"));
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto((await serve([scratch])).url);
  const dialog = page.getByRole("dialog", { name: "Import an arena table" });
  async function choose() {
    await page.getByRole("button", { name: "Import a table" }).click();
    await dialog.getByLabel("File", { exact: true }).setInputFiles(file);
    await dialog.getByLabel("Each row is").selectOption("both");
  }

  await choose();
  await expect(dialog.getByRole("checkbox", { name: "prompt_id" })).toBeChecked();
  await expect(dialog.getByRole("alert")).toContainText("No row has both of its images", { ignoreCase: true });
  await dialog.getByLabel("Images’ folder").fill("renders");
  await expect(dialog.getByRole("status")).toContainText("will add 2 batches, 4 images, 2 pairs and 4 looks");
  await expect(dialog.getByRole("status")).toContainText("No image of new for 1 prompt");
  await expectAccessible(page);
  expect(await dialog.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  expect(existsSync(path.join(scratch, "may"))).toBe(false);
  await dialog.getByRole("button", { name: "Import the file" }).click();
  await dialog.getByRole("link", { name: "Show the batches" }).click();
  await expect(page.getByText("An owl").first()).toBeVisible();
  expect(JSON.parse(readText(scratch, "may/2/artwright/verdict.json")).tags.category).toBe("birds");

  file.name = "copy.csv";
  await choose();
  await dialog.getByLabel("Add it to").selectOption("may");
  await expect(dialog.getByRole("status")).toContainText("will add nothing new");
  await expect(dialog.getByRole("button", { name: "Import the file" })).toBeDisabled();
});

test("a zip with names in a code page is warned of, and replaced once that is known", async ({
  page,
  serve,
  scratch,
}) => {
  const served = path.join(scratch, "served");
  mkdirSync(served);
  const names = ["x/\x8c\xcf1.bmp", "x/\x95\\\x8e\x86.bmp"];
  const buffer = zipOf(names.map((name, n) => ({ name: Buffer.from(name, "latin1"), content: numberedImage(n) })));
  await page.goto((await serve([served])).url);
  await page.getByRole("button", { name: "Add a batch" }).click();
  const dialog = page.getByRole("dialog", { name: "Add a batch" });
  await dialog.locator('[accept=".zip"]').setInputFiles({ name: "x.zip", mimeType: "application/zip", buffer });
  await expect(dialog).toContainText("2 names not in UTF-8");
  await expectAccessible(page);
  await dialog.getByLabel("Language of the names").selectOption("cp932");
  await dialog.getByRole("button", { name: "Replace the upload" }).click();
  await expect(dialog).not.toContainText("garbled");
  await expect(dialog.getByRole("link", { name: "x", exact: true })).toBeVisible();
  expect(readdirSync(served)).toEqual(["x"]);
  expect(readdirSync(path.join(served, "x")).sort()).toEqual(["artwright", "狐1.bmp", "表紙.bmp"]);
});
