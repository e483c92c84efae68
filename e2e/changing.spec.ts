import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { apiClient } from "../lib/testing/api-client.ts";
import { numberedImage, writeBatch } from "../lib/testing/batch.ts";
import { tiebreak } from "../lib/testing/cli.ts";
import { CLEAR } from "../lib/testing/fixtures.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { Room } from "./support/room.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const changed = (page: Page) => page.getByText("This batch changed while you were looking");

function changeBrief(folder: ReturnType<typeof writeBatch>, brief: string) {
  writeFileSync(folder.file("verdict.json"), JSON.stringify({ ...folder.verdict(), brief }));
}

async function openSignoff(page: Page, { url }: { url: string }) {
  const [{ id }] = (await apiClient(url).get("/batches")).batches;
  await page.goto(`${url}/batches/${id}/signoff`);
  await expect(button(page, "Sign off")).toBeEnabled();
}

test("a change by somebody else holds up the sign-off, and the lead's own does not", async ({
  page,
  scratch,
  serve,
}) => {
  const folder = writeBatch(scratch, CLEAR);
  await openSignoff(page, await serve([scratch]));
  changeBrief(folder, "another brief");
  await expect(changed(page)).toBeVisible();
  await expect(button(page, "Sign off")).toBeDisabled();
  await expectAccessible(page);
  await button(page, "I have looked again").click();
  await expect(button(page, "Sign off")).toBeEnabled();

  await page.locator("summary", { hasText: "Fixes" }).click();
  await button(page, "Add fix").click();
  await page.getByLabel("What to change").fill("Ask for a fox");
  await page.getByLabel("New prompt").fill("a fox");
  await button(page, "Save").click();
  await button(page, "Sign off").click();
  await expect(page.getByText("Signed off: accepted")).toBeVisible();
});

test("an edit outlasts a click beside it, and does not stand for another look", async ({ page, scratch, serve }) => {
  const folder = writeBatch(scratch, CLEAR);
  await openSignoff(page, await serve([scratch]));
  await page.locator("summary", { hasText: "Fixes" }).click();
  await button(page, "Add fix").click();
  await page.getByLabel("What to change").fill("Ask for a fox");
  await page.mouse.click(5, 5);
  changeBrief(folder, "another brief");
  await expect(changed(page)).toBeVisible();
  await page.getByLabel("New prompt").fill("a fox");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByText("Ask for a fox")).toBeVisible();
  await expect(button(page, "Sign off")).toBeDisabled();
  await button(page, "I have looked again").click();
  await expect(button(page, "Sign off")).toBeEnabled();
});

test("what is being typed outlasts a half-written verdict", async ({ page, scratch, serve, browserErrors }) => {
  browserErrors.allow(/422/);
  const folder = writeBatch(scratch, CLEAR);
  await openSignoff(page, await serve([scratch]));
  await button(page, "Send back…").click();
  await page.getByLabel("What should change?").fill("Too dark");

  const whole = readFileSync(folder.file("verdict.json"), "utf8");
  writeFileSync(folder.file("verdict.json"), whole.slice(0, 40));
  await expect(page.getByText("This batch cannot be read")).toBeVisible();
  writeFileSync(folder.file("verdict.json"), whole.replace("a test brief", "another brief"));
  await expect(changed(page)).toBeVisible();
  await expect(button(page, "Send back")).toBeDisabled();
  await button(page, "I have looked again").click();
  await button(page, "Send back").click();
  await expect(page.getByText("Waiting for new images", { exact: true })).toBeVisible();
  expect(folder.verdict().review.signoff.reason).toBe("Too dark");
});

test("the contact sheet accepts no batch that changed under it", async ({ page, scratch, serve }) => {
  const folder = writeBatch(path.join(scratch, "fox"), CLEAR);
  await page.goto(`${(await serve([scratch])).url}/contact-sheet`);
  await expect(button(page, "Accept fox")).toBeEnabled();
  changeBrief(folder, "another brief");
  await expect(changed(page)).toBeVisible();
  await page.keyboard.press("a");
  await button(page, "I have looked again").click();
  expect(folder.verdict().review).toBeUndefined();
  await button(page, "Accept fox").click();
  await expect(page.getByRole("group", { name: "fox" })).toContainText("Accepted");
});

test("a card that comes back to the sheet with another winner says so", async ({ page, scratch, serve }) => {
  const folder = writeBatch(path.join(scratch, "fox"), CLEAR);
  const { url } = await serve([scratch]);
  const api = apiClient(url);
  const [{ id }] = (await api.get("/batches")).batches;
  const image = (number) => `/batches/${id}/images/${folder.images[number].sha256}`;
  await page.goto(`${url}/contact-sheet`);
  await expect(button(page, "Accept fox")).toBeEnabled();
  const away = folder.images[2].file;
  renameSync(path.join(folder.root, away), path.join(scratch, "away"));
  await expect(page.getByRole("group", { name: "fox" })).toHaveCount(0);
  await api.post(`${image(0)}/retire`);
  renameSync(path.join(scratch, "away"), path.join(folder.root, away));
  await expect(page.getByText("The winner is now 1.bmp.")).toBeVisible();
  await expect(button(page, "Accept fox")).toBeDisabled();
});

test("a room with nothing left takes up new work", async ({ page, scratch, serve }) => {
  const folder = writeBatch(scratch, CLEAR);
  writeFileSync(path.join(folder.root, "3.bmp"), numberedImage(3));
  const room = new Room(page);
  await room.open((await serve([scratch])).url);
  await expect(room.finished).toBeVisible();
  const { json } = await tiebreak(scratch, "compare", "prepare", "0.bmp", "3.bmp", "--cell", "64");
  for (const order of ["1", "2"]) await tiebreak(scratch, "compare", "record", json.pair, order, "1");
  await expect(room.images).toHaveCount(2);
});

test("only a judge's draft says that the judge may still be working", async ({ page, scratch, serve }) => {
  writeBatch(path.join(scratch, "final"), CLEAR);
  writeBatch(path.join(scratch, "judged"), CLEAR, { verdict: { status: "draft" } });
  writeBatch(path.join(scratch, "people"), [[0, 1, "unjudged"]], { verdict: { status: "draft" } });
  for (const name of ["imported", "started"]) {
    mkdirSync(path.join(scratch, name));
    for (const image of [0, 1]) writeFileSync(path.join(scratch, name, `${image}.bmp`), numberedImage(image));
  }
  writeFileSync(path.join(scratch, "looks.csv"), "left,right,winner\n0.bmp,1.bmp,left\n1.bmp,0.bmp,left\n");
  await tiebreak(scratch, "import", "looks.csv", "--into", "imported", "--judge", "my-model");
  // A judge that has not written its verdict yet.
  const { json } = await tiebreak(path.join(scratch, "started"), "compare", "prepare", "0.bmp", "1.bmp");
  await tiebreak(path.join(scratch, "started"), "compare", "record", json.pair, "1", "1");
  await page.goto((await serve([scratch])).url);
  await expect(page.getByRole("heading", { name: /^(final|judged|people|imported|started)$/ })).toHaveCount(5);
  const marked = page.getByRole("listitem").filter({ hasText: "The judge may still be working" });
  expect((await marked.getByRole("heading").allTextContents()).sort()).toEqual(["judged", "started"]);
});
