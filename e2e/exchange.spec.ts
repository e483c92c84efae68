import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { filesUnder, writeBatch } from "../lib/testing/batch.ts";
import { tiebreak } from "../lib/testing/cli.ts";
import { entriesOf, zipOf } from "../lib/testing/zip.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const GAMES = [
  [0, 1, "split"],
  [1, 2, "a"],
  [0, 2, "a"],
];

test("a folder of over 10 MB and a dropped zip become batches, and a bad zip does not", async ({
  page,
  serve,
  scratch,
  browserErrors,
}) => {
  const served = path.join(scratch, "served");
  mkdirSync(served);
  const { root } = writeBatch(path.join(scratch, "océan 狐"), GAMES);
  const zip = [...zipOf(entriesOf(root))];
  writeFileSync(path.join(root, "layers.psd"), randomBytes(24_000_000));
  await page.goto((await serve([served])).url);

  await page.getByRole("button", { name: "Add a batch" }).click();
  const dialog = page.getByRole("dialog", { name: "Add a batch" });
  const choosing = page.waitForEvent("filechooser");
  await dialog.getByRole("button", { name: "Choose a folder" }).click();
  await (await choosing).setFiles(root);
  await expect(dialog.getByRole("link", { name: "océan 狐" })).toBeVisible();
  expect(filesUnder(path.join(served, "océan 狐"))).toMatchObject(filesUnder(root));
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const drop = (bytes) =>
    page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], "fox.zip"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, bytes);
  browserErrors.allow(/422/);
  await drop(zip.slice(0, 100));
  await expect(dialog.getByRole("alert")).toContainText("no zip file, or a damaged one");
  await drop(zip);
  await dialog.getByRole("link", { name: "fox" }).click();
  await expect(page.getByRole("heading", { name: "fox", level: 1 })).toBeVisible();
});

test("votes are imported on the page, and the report stands alone", async ({ page, serve, scratch }) => {
  const batch = writeBatch(path.join(scratch, "fox"), GAMES, { verdict: { brief: "<b>a fox</b>" } });
  const { url } = await serve([scratch]);
  const { batches } = await (await page.request.get(`${url}/api/v1/batches`)).json();
  await page.goto(`${url}/batches/${batches[0].id}`);

  await page.getByRole("button", { name: "Import", exact: true }).click();
  const dialog = page.getByRole("dialog", { name: "Import comparisons" });
  const buffer = Buffer.from("left;right;best\n0.bmp;1.bmp;right\n");
  await dialog.getByLabel("File").setInputFiles({ name: "votes.csv", mimeType: "text/csv", buffer });
  await dialog.getByLabel("Each row is").selectOption("true");
  await expect(dialog.getByRole("alert")).toContainText('it has "left", "right", "best"');
  await dialog.getByLabel("Winner column").selectOption("best");
  await dialog.getByRole("button", { name: "Import the file" }).click();
  await expect(dialog.getByRole("status")).toContainText("Read 1 row, and added 1 vote and 1 ruling");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect.poll(() => batch.verdict().ranking[0]?.file).toBe("1.bmp");

  await page.getByRole("button", { name: "Export" }).click();
  const formats = page.getByRole("dialog", { name: "Export" }).getByRole("link");
  await expect(formats).toHaveCount(8);
  await expectAccessible(page);
  const downloading = page.waitForEvent("download");
  await formats.filter({ hasText: "Report" }).click();
  const download = await downloading;
  const file = path.join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  expect(readFileSync(file, "utf8")).not.toMatch(/https?:|<script/);

  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByText("<b>a fox</b>")).toBeVisible();
  await expect(page.getByRole("img", { name: "1.bmp" }).first()).toHaveJSProperty("naturalWidth", 2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("a folder with only a verdict says what is unknown", async ({ page, serve, scratch }) => {
  const batch = writeBatch(scratch, GAMES, { verdict: { items: [] } });
  await tiebreak(scratch, "rank", "--write");
  for (const name of ["pairs.jsonl", "matches.jsonl"]) rmSync(batch.file(name));
  const { url } = await serve([scratch]);
  const { batches } = await (await page.request.get(`${url}/api/v1/batches`)).json();
  await page.goto(`${url}/batches/${batches[0].id}`);
  await expect(page.getByText("Every image met every other")).toBeVisible();
  await expect(page.getByText("2.bmp").first()).toBeVisible();
  await expect(page.getByText("Rank, 90% interval")).toBeHidden();
  await expectAccessible(page);
});
