import { readdirSync } from "node:fs";
import path from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { readText } from "../../lib/testing/cli.ts";
import { Room } from "../support/room.ts";
import { expect, test } from "./guide.ts";
import { answer, liking } from "./reader.ts";

test("Compare models", async ({ guide, page }) => {
  const folder = path.join(guide.home, "compare-models");
  const imagesOf = (model: string) =>
    readdirSync(path.join(folder, "runs", model)).map((file) => path.join(folder, "runs", model, file));
  await guide.run("npm run samples");
  expect(guide.block("text").match(/(?<=^ {2})[a-z.]+/gm)).toEqual(readdirSync(path.join(folder, "runs")));
  expect(readText(folder, "runs/prompts.csv")).toContain(guide.block("csv"));
  await guide.run("tiebreak study");
  await guide.run("tiebreak judge");
  await guide.run("tiebreak leaderboard");

  const server = await guide.serve("tiebreak serve");
  await page.goto(guide.url);
  for (const label of ["Leaderboard", "Ask people which is best", "Set the goal", "Review"]) await guide.press(label);
  const room = new Room(page);
  const liked = await liking(["alpha", "beta", "gamma"].flatMap(imagesOf));
  const end = page.getByRole("link", { name: "See the leaderboard" });
  await room.ready();
  while (!(await end.isVisible())) {
    await answer(page, liked);
    await expect(room.choices.first().and(page.locator("[aria-disabled=false]")).or(end)).toBeVisible();
  }
  await end.click();
  await expect(page.getByRole("list", { name: "Sources", exact: true }).getByRole("listitem")).toHaveText([
    /alpha/,
    /beta/,
    /gamma/,
  ]);
  await expect(page.getByLabel(guide.named("Group by"))).toBeVisible();
  await guide.picture("leaderboard");
  await page.getByRole("heading", { name: /^Head to head/ }).evaluate((heading) => heading.scrollIntoView());
  await guide.picture("grid");
  await server.stop();

  expect(await guide.run("later/delta")).toMatch(/"looks": ?72\b/);
  await guide.run("tiebreak export");
  // Python is no part of the tests, so its example is held to the file's columns.
  const columns = [...guide.block("python").matchAll(/\["(\w+)"\]/g)].map(([, name]) => name);
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(path.join(folder, "dpo/train.parquet")) });
  expect(Object.keys(rows[0])).toEqual(expect.arrayContaining([...columns, "jpg_0", "jpg_1"]));
  expect(new Set(rows.map(({ decided_by: by }) => by))).toEqual(new Set(["human", "judge"]));
});
