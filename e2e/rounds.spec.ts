import { existsSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { filesUnder, writeBatch } from "../lib/testing/batch.ts";
import { tiebreak } from "../lib/testing/cli.ts";
import { CLEAR, SPLIT } from "../lib/testing/fixtures.ts";
import { expect, expectAccessible, test } from "./support/fixtures.ts";
import { Room } from "./support/room.ts";

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: typeof name === "string" });
const cards = (page: Page) => page.getByRole("heading", { level: 2 }).getByRole("link");

test("one key sets a candidate against a reference, and casts no vote", async ({ page, scratch, serve }) => {
  const brief = "Edit ![the source](source.bmp) as in ![far](https://example.com/far.png)";
  const folder = writeBatch(scratch, SPLIT, { verdict: { brief } });
  folder.addImage(10, { file: "source.bmp" });
  folder.addImage(11, { file: "refs/style.bmp" });
  const server = await serve([scratch]);
  const elsewhere = [];
  page.on(
    "request",
    (request) =>
      request.url().startsWith("http") && !request.url().startsWith(server.url) && elsewhere.push(request.url()),
  );
  const room = new Room(page);
  await room.open(server.url);
  const [left, right] = await room.widths();
  const dialog = page.getByRole("dialog");
  const widths = () =>
    dialog
      .getByRole("group", { name: "Images" })
      .locator("img")
      .evaluateAll((images) => images.map((image) => image.naturalWidth));

  await page.keyboard.press("r");
  await expect.poll(widths).toEqual([11, left]);
  await page.keyboard.press("ArrowRight");
  await expect.poll(widths).toEqual([11, right]);
  await page.keyboard.press("]");
  await expect.poll(widths).toEqual([12, right]);
  await page.keyboard.press("w");
  await expect(dialog.getByRole("slider")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("r");
  await expect(dialog).toHaveCount(0);
  expect(await room.widths()).toEqual([left, right]);
  expect(existsSync(folder.file("review.jsonl"))).toBe(false);

  await button(page, /^Edit the source as in far/).click();
  await expect(dialog.getByRole("img")).toHaveAttribute("alt", "the source");
  for (const tab of ["fit", "signoff"]) {
    await page.goto(page.url().replace(/\w+$/, tab));
    await button(page, "Enlarge the reference style").click();
    await expect.poll(async () => (await widths()).length).toBe(2);
  }
  expect(elsewhere).toEqual([]);
});

test("a batch that was sent back waits in its own place, and shows the files that come", async ({
  page,
  scratch,
  serve,
}) => {
  const folder = writeBatch(path.join(scratch, "fox"), CLEAR);
  const { url } = await serve([scratch]);
  await page.goto(url);
  await page.getByRole("link", { name: "Sign off: fox" }).click();
  await button(page, "Send back…").click();
  await page.getByLabel("What should change?").fill("More snow");
  await page.keyboard.press("Escape");
  await button(page, "Send back…").click();
  await button(page, "Send back").click();
  await expect(page.getByText("Waiting for new images", { exact: true })).toBeVisible();
  await expect(page).toHaveTitle(/^[^(]/);

  await page.goto(url);
  await expect(cards(page)).toHaveCount(0);
  await button(page, /^Sent back/).click();
  await page.getByRole("link", { name: "Start the next round: fox" }).click();
  await expect(page.getByText("More snow").first()).toBeVisible();
  folder.addImage(3);
  await expect(page.getByRole("group", { name: "New images" }).getByRole("img", { name: "3.bmp" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Start round 2 with it").click();
  await page.getByRole("link", { name: "Settle the winner" }).click();
  const room = new Room(page);
  await room.press((await room.widths())[0] === 1 ? "ArrowLeft" : "ArrowRight");
  await page.goto(page.url().replace("review", "signoff"));
  await expect(
    page.getByText("0.bmp is the same image that won when the batch was sent back in round 1"),
  ).toBeVisible();
});

test("a lead archives many batches, brings one back, and deletes one that was pushed", async ({
  page,
  scratch,
  serve,
  browserErrors,
}) => {
  browserErrors.allow(/404/);
  const served = path.join(scratch, "served");
  for (const name of ["a", "b"]) writeBatch(path.join(served, name), SPLIT);
  const { url } = await serve([served]);
  await tiebreak(writeBatch(path.join(scratch, "pushed"), CLEAR).root, "push", ".", url);
  const own = filesUnder(path.join(served, "a"));
  await page.goto(url);
  await expect(page).toHaveTitle(/^\(3\) /);
  await button(page, "Select").click();
  await button(page, "Select all 3").click();
  await expect(page.getByText("3 batches selected")).toBeVisible();
  await page.getByLabel("Select pushed").uncheck();
  await expectAccessible(page);
  await button(page, "Archive them").click();
  await expect(cards(page)).toHaveText(["pushed"]);
  await expect(page).toHaveTitle(/^\(1\) /);

  await cards(page).click();
  await expect(page).toHaveTitle(/^\(1\) \w/);
  await button(page, "Delete this batch").click();
  await page.getByRole("dialog", { name: "Delete pushed?" }).getByRole("button", { name: "Delete" }).click();
  await button(page, /^Archive 2/).click();
  expect(existsSync(path.join(served, "pushed"))).toBe(false);
  await page.getByRole("link", { name: "Open: a" }).click();
  await button(page, "Bring back").click();
  await expect(page.getByRole("link", { name: "Settle the winner" })).toBeVisible();
  await expect(button(page, "Delete this batch")).toHaveCount(0);
  expect(filesUnder(path.join(served, "a"))).toEqual(own);
});

test("the browser notifies of what comes while the lead is elsewhere", async ({ page, scratch, serve }) => {
  // A browser without a window shows no notification, and never loses the focus.
  await page.addInitScript(() => {
    window.notified = [];
    window.Notification = Object.assign(
      function (title, { body }) {
        window.notified.push([title, body]);
      },
      { permission: "granted", requestPermission: async () => "granted" },
    );
    document.hasFocus = () => false;
  });
  writeBatch(path.join(scratch, "old"), SPLIT);
  const { url } = await serve([scratch]);
  await page.goto(`${url}/settings`);
  await button(page, /^Notify me/).click();
  await expect(button(page, /^Notify me/)).toHaveAttribute("aria-pressed", "true");
  await tiebreak(writeBatch(path.join(scratch, ".elsewhere/new"), SPLIT).root, "push", ".", url);
  await expect
    .poll(() => page.evaluate(() => window.notified))
    .toEqual([["new", "One more answer should settle the winner."]]);
  await expect(page).toHaveTitle(/^\(2\) /);
});
