import { rmSync } from "node:fs";
import path from "node:path";
import { writeBatch } from "../lib/testing/batch.ts";
import { everyPair } from "../lib/testing/situation.ts";
import { expect, expectAccessible, test } from "./support/room-fixtures.ts";

const GAMES = everyPair(6, { "0 1": "split", "2 3": "split", "4 5": "split" });

/** The key for the image with the lower number, which is the narrower one. */
const forTheBetter = async (room) => {
  const [left, right] = await room.widths();
  return [left < right ? "ArrowLeft" : "ArrowRight"];
};

test("the room says how many answers the winner needs, and then that one may stop", async ({
  page,
  room,
  reviewGames,
}) => {
  await reviewGames(GAMES);
  await expect(page.getByText("One more answer should settle the winner.")).toBeVisible();
  expect((await room.widths()).sort()).toEqual([1, 2]);
  await room.press(...(await forTheBetter(room)));
  await expect(page.getByText("The winner is settled")).toBeVisible();
  await expect(page.getByText("2 pairs still open")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Sign off" }).click();
  await expect(page).toHaveURL(/signoff$/);
});

test("one press of Review goes through every batch, announcing each brief", async ({ page, room, scratch, serve }) => {
  const folders = ["fox", "hare"].map((name, day) =>
    writeBatch(path.join(scratch, name), GAMES, {
      verdict: { brief: `a ${name}`, created: `2026-01-0${day + 1}T09:00:00` },
    }),
  );
  await page.goto((await serve([scratch])).url);
  await page.getByRole("main").getByRole("link", { name: "Review", exact: true }).click();
  await expect(page.getByRole("button", { name: "a fox" })).toBeVisible();
  await room.press(...(await forTheBetter(room)));
  await expect(page.getByRole("button", { name: "New brief: a hare" })).toBeVisible();
  await room.press(...(await forTheBetter(room)));
  await expect(page.getByText("No batch needs an answer from you.")).toBeVisible();
  for (const folder of folders) expect(folder.rows("matches.jsonl").filter((row) => row.review)).toHaveLength(1);
});

test("a lead sets the goal and the spot checks on the batch's page", async ({ page, scratch, serve }) => {
  const folder = writeBatch(scratch, everyPair(6, { "2 3": "split" }));
  const { url } = await serve([scratch]);
  const { batches } = await (await page.request.get(`${url}/api/v1/batches`)).json();
  await page.goto(`${url}/batches/${batches[0].id}`);
  const panel = page.getByRole("group", { name: "Statistics" });
  await expect(page.getByRole("group", { name: "Result" })).toContainText("The winner is settled");
  await expect(page.getByRole("main")).not.toContainText("%");
  await page.getByRole("button", { name: "Statistics" }).click();
  await expect(panel).toContainText("No answer to an open question can change the result.");
  await page.getByLabel("Goal").selectOption("The top 3");
  await expect(panel).toContainText("1 of 1 open pair can still change the top 3");
  await page.getByRole("button", { name: "Statistics" }).click();
  // The third and the fourth are level, so the line lies below both.
  await expect(page.getByRole("list", { name: "Ranking" }).getByRole("listitem").nth(4)).toHaveText(
    "The top 3 ends here, so far",
  );
  expect(folder.rows("review.jsonl")).toMatchObject([{ type: "goal", goal: { kind: "top", k: 3 } }]);
  const saved = page.waitForResponse((response) => response.request().method() === "PATCH");
  await page.getByLabel("Also check the judge’s decisions").selectOption("1 question in 5");
  await saved;
  await page.reload();
  await expect(page.getByLabel("Also check the judge’s decisions")).toHaveValue("0.2");
  await expectAccessible(page);
});

test("a plain folder is offered, and people rank it alone", async ({ page, room, scratch, serve }) => {
  const folder = writeBatch(scratch, [], { size: 4 });
  rmSync(folder.workDir, { recursive: true });
  await page.goto((await serve([scratch])).url);
  await page.getByRole("button", { name: /^Rank without a judge/ }).click();
  await page.getByLabel("Brief").fill("the narrowest");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Begin" }).click();
  await expect(page.getByRole("button", { name: "the narrowest" })).toBeVisible();
  expect(await room.answerAll(() => forTheBetter(room))).toEqual({ pairs: 3, cycles: 0 });
  await expect(page.getByText("The winner is settled, and the batch is ready to sign off.")).toBeVisible();
  await expect.poll(() => folder.verdict().ranking[0]?.file).toBe("0.bmp");
});
