import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { mtBenchStudy } from "../lib/testing/arena.ts";
import { writeBatch } from "../lib/testing/batch.ts";
import { tiebreak } from "../lib/testing/cli.ts";
import { SPLIT } from "../lib/testing/fixtures.ts";
import { writeStudy } from "../lib/testing/study.ts";
import { expect, expectAccessible, test } from "./support/room-fixtures.ts";

const SHARED = path.resolve(import.meta.dirname, "../../shared");

const sourcesOn = (page, name = "Sources") => page.getByRole("list", { name, exact: true }).getByRole("listitem");

test("the leaderboard groups, filters, opens its pairs, and goes into a report", async ({ page, scratch, serve }) => {
  writeStudy(path.join(scratch, "models"), 14, { howOf: (prompt, x) => (x === 1 && prompt % 2 ? "b" : "a") });
  await page.goto((await serve([scratch])).url);
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await page.getByLabel("Study").selectOption("models");
  await expect(page.getByRole("heading", { name: "ant is best, going by the judge alone." })).toBeVisible();
  await expect(sourcesOn(page)).toHaveText([/^1antBest.*100%/, /^2–3beeLevel with cat.*25%/, /^2–3catLevel with bee/]);
  await expect(page.getByRole("group", { name: "Prompts by sources" }).getByRole("img")).toHaveCount(30);
  await expectAccessible(page);

  await page.getByRole("button", { name: /^cat against bee: 50% of 14/ }).click();
  const pairs = page.getByRole("dialog", { name: "cat against bee" });
  await expect(pairs.getByRole("listitem").nth(1)).toContainText("prompt 1Judge: cat");
  await expect(pairs.locator("img")).toHaveCount(16);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await page.getByLabel("Group by").selectOption("category");
  await expect(sourcesOn(page, "Sources for places")).toHaveText([/ant/, /^\S*cat/, /^\S*bee/]);
  await page.getByLabel("Group by").selectOption("sampler");
  await page.getByRole("combobox", { name: "Filter" }).selectOption("category=animals");
  await page.reload();
  await expect(page.getByText("2 sources on 7 prompts")).toBeVisible();
  await expect(sourcesOn(page)).toHaveText([/^1–2euler/, /^1–2ddim/]);
  await page.getByRole("button", { name: "Remove the filter category=animals" }).click();
  await expect(page.getByText("2 sources on 14 prompts")).toBeVisible();

  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: /^Report/ }).click();
  const report = readFileSync(await (await download).path(), "utf8");
  await page.goto("about:blank");
  await page.setContent(report);
  await expect(page.getByText("ant is best, going by the judge alone.")).toBeVisible();
  await expect(page.getByRole("row", { name: /^bee/ })).toContainText("judge 50%");
});

test("a lead sets the goal, answers in the room until the budget is spent, and ends it", async ({
  page,
  room,
  scratch,
  serve,
}) => {
  writeStudy(path.join(scratch, "models"), 3);
  writeBatch(path.join(scratch, "poster"), SPLIT);
  const { url } = await serve([scratch]);
  await page.goto(`${url}/leaderboard?folder=models`);
  await page.getByRole("button", { name: "Ask people which is best" }).click();
  await page.getByLabel("Budget, in answers").fill("4");
  await page.getByRole("button", { name: "Set the goal" }).click();
  await expect(page.getByText("0 of at most 4 answers given")).toBeVisible();

  await page.getByRole("link", { name: "Batches", exact: true }).click();
  await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toHaveText([
    /^models Study of 3 prompts/,
    "poster",
  ]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Review: models" }).click();
  const first = await room.ready();
  await room.press("ArrowLeft");
  await expect(page.getByText("1 of at most 4 answers given")).toBeVisible();
  expect(await room.press("u")).toEqual(first);
  await expect(page.getByText("0 of at most 4 answers given")).toBeVisible();
  for (let answers = 0; answers < 3; answers++) await room.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByText("The budget of 4 answers is spent, and no source is shown to be best.")).toBeVisible();

  await page.getByRole("link", { name: "See the leaderboard" }).click();
  await expect(page.getByText("People’s figures rest on 4 answers drawn at random from 9 pairs")).toBeVisible();
  const served = await (await page.request.get(`${url}/api/v1/leaderboard?folder=models`)).json();
  expect((await tiebreak(scratch, "leaderboard", "models")).json.rows).toEqual(served.rows);

  await page.getByRole("button", { name: "Change the goal" }).click();
  await page.getByRole("button", { name: "End the goal" }).click();
  await expect(page.getByRole("button", { name: "Ask people which is best" })).toBeVisible();
  await page.getByRole("link", { name: "Batches", exact: true }).click();
  await expect(page.getByText("4 batches, 1 to review")).toBeVisible();
});

test("on MT-Bench, the page shows that the judge overrates its own model", async ({ page, scratch, serve }) => {
  test.skip(!existsSync(SHARED), "MT-Bench's files are not here");
  test.slow();
  await mtBenchStudy(scratch, SHARED);
  await page.goto(`${(await serve([scratch])).url}/leaderboard?folder=mt-bench`);
  await expect(page.getByText(/^The judge overrates gpt-4: it gives it 86%, and people give it 73%/)).toBeVisible({
    timeout: 30_000,
  });
  await expect(page.getByText("People’s figures are the shares in 3,355 imported votes")).toBeVisible();
});
