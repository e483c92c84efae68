import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { Room } from "../support/room.ts";
import { expect, test } from "./guide.ts";
import { settle } from "./reader.ts";

const postersIn = (folder: string) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(".png"))
    .map((file) => path.join(folder, file));

test("Your first batch", async ({ guide, page }) => {
  const demo = await guide.serve("npm start");
  await page.goto(guide.url);
  await expect(page.getByRole("link", { name: /^Settle the winner/ })).toBeVisible();
  await guide.picture("batches");

  await guide.press("Settle the winner");
  await new Room(page).ready();
  await guide.picture("review");
  await page.keyboard.press("w");
  await expect(page.getByRole("slider")).toBeVisible();
  await guide.picture("wipe");
  await page.keyboard.press("v");
  expect(await settle(page, postersIn(path.join(guide.home, ".local/share/tiebreak/demo/lighthouse")))).toBe(1);

  await guide.press("Sign off", page.getByRole("banner"));
  await expect(page.getByRole("button", { name: "Sign off", exact: true })).toBeEnabled();
  await guide.picture("sign-off");
  await page.getByRole("button", { name: "Sign off", exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), guide.press("Download verdict.json")]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).review.signoff.chosen).toEqual([
    "lighthouse-2-ember.png",
  ]);
  await guide.press("Ranking");
  await expect(page.getByRole("button", { name: guide.named("Statistics") })).toBeVisible();
  await page.getByRole("heading", { name: "Ranking" }).evaluate((heading) => heading.scrollIntoView());
  await guide.picture("ranking");

  await demo.stop();
  await guide.run("npm link");
  await guide.run("tiebreak verify");

  await guide.run("tiebreak begin");
  await guide.serve("tiebreak serve");
  await page.goto(guide.url);
  await guide.press("Settle the winner");
  expect(await settle(page, postersIn(path.join(guide.home, "first-batch/shoot")))).toBeLessThan(10);
});
