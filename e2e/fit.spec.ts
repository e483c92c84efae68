import type { Page } from "@playwright/test";
import sharp from "sharp";
import { apiClient } from "../lib/testing/api-client.ts";
import { writePictureBatch } from "../lib/testing/picture-batch.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function openFit(page: Page, { url }: { url: string }) {
  const [{ id }] = (await apiClient(url).get("/batches")).batches;
  await page.goto(`${url}/batches/${id}/fit`);
}

test("a region is dragged with the mouse, and a click leaves it as it is", async ({ page, demo }) => {
  await openFit(page, demo);
  await button(page, "Mark its region").first().click();
  await expect(button(page, "Save region")).toBeInViewport({ ratio: 1 });
  const { x, y, width, height } = (await page.getByRole("application").boundingBox())!;
  async function drag(from, to) {
    await page.mouse.move(x + from[0] * width, y + from[1] * height);
    await page.mouse.down();
    await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
    await page.mouse.up();
  }
  await drag([0.6, 0.5], [0.2, 0.1]);
  await drag([0.8, 0.8], [0.804, 0.8]);
  await button(page, "Save region").click();
  await expect(page.getByText("Confirmed by lead · 20–60% across, 10–50% down")).toBeVisible();
});

test("a score keeps its references for the next image, but for that image itself", async ({ page, scratch, serve }) => {
  const files = {};
  for (const background of ["red", "green", "blue", "black"]) {
    files[`${background}.png`] = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
      .png()
      .toBuffer();
  }
  writePictureBatch(scratch, files);
  await openFit(page, await serve([scratch]));
  const dialog = page.getByRole("dialog");
  const valuesOf = (label) =>
    dialog
      .getByLabel(label, { exact: true })
      .evaluateAll((fields) => fields.map((field) => (field as HTMLInputElement).value));
  await page.locator("summary", { hasText: "Ratings" }).click();
  await button(page, "Rate absolute score").click();
  for (const [at, label] of ["good", "fair", "weak"].entries()) {
    await dialog
      .getByLabel("Image")
      .nth(at)
      .selectOption({ index: at + 1 });
    await dialog.getByLabel("Label").nth(at).fill(label);
    await dialog
      .getByLabel("Its score")
      .nth(at)
      .fill(String(7 - 3 * at));
  }
  const references = await valuesOf("Image");
  await dialog.getByLabel(/^Score of/).fill("6.5");
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page.getByText("good: 7 · fair: 4 · weak: 1")).toBeVisible();
  await expect(dialog).toBeHidden();

  await page.keyboard.press("j");
  await expect(page.getByRole("heading", { name: references[0] })).toBeVisible();
  await page.locator("summary", { hasText: "Ratings" }).click();
  await button(page, "Rate absolute score").click();
  await expect.poll(() => valuesOf("Image")).toEqual(["", ...references.slice(1)]);
  expect(await valuesOf("Label")).toEqual(["", "fair", "weak"]);
});
