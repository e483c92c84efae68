import { renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { writeBatch } from "../lib/testing/batch.ts";
import { expect, splitPairsUnderAWinner, test } from "./support/room-fixtures.ts";

const DECIDED = [
  [0, 1, "a"],
  [0, 2, "a"],
  [1, 2, "a"],
];
const button = (page, name) => page.getByRole("button", { name, exact: true });
const listed = async (page, url) => (await (await page.request.get(`${url}/api/v1/batches`)).json()).batches;

test("a double click acts once", async ({ page, room, reviewGames }) => {
  const { rulings } = await reviewGames(splitPairsUnderAWinner(4));
  for (const key of ["1", "1"]) await room.press(key);
  await page.getByRole("button", { name: /^Undo/ }).dblclick();
  await room.ready();
  await page.getByRole("button", { name: /^Skip/ }).dblclick();
  expect(await room.answerAll(() => ["e"])).toEqual({ pairs: 2, cycles: 0 });
  await expect(page.getByText("You answered 3 questions.")).toContainText("You skipped 1 question.");
  expect(rulings().filter(({ review }) => review.action === "withdraw")).toHaveLength(1);
});

test("accepting on the sheet can be undone for a moment, and the card follows its batch", async ({
  page,
  scratch,
  serve,
}) => {
  const [fox, hare] = ["fox", "hare"].map((name) => writeBatch(path.join(scratch, name), DECIDED));
  const { url } = await serve([scratch]);
  await page.goto(`${url}/contact-sheet`);
  await button(page, "Accept fox").click();
  await button(page, "Undo accepting fox").click();
  await button(page, "Accept hare").dblclick();
  const card = page.getByRole("group", { name: "hare" });
  await expect(card).toContainText("Accepted");
  const stages = async () => Object.fromEntries((await listed(page, url)).map(({ name, stage }) => [name, stage]));
  expect(await stages()).toEqual({ fox: "ready", hare: "accepted" });

  writeFileSync(path.join(hare.root, "0.bmp"), "another picture");
  await expect(card).toContainText("the sign-off no longer holds");

  await button(page, "Accept fox").click();
  await page.goto(url);
  await expect.poll(() => fox.rows("review.jsonl").filter(({ type }) => type === "signoff")).toHaveLength(1);
});

test("Escape asks before it drops what was typed", async ({ page, scratch, serve }) => {
  await page.goto(`${(await serve([scratch])).url}/settings/webhooks`);
  await page.getByRole("button", { name: "Add a webhook" }).first().click();
  const field = page.getByRole("dialog").getByRole("textbox").first();
  await field.fill("https://example.com/hook");
  await page.keyboard.press("Escape");
  await button(page, "Keep writing").click();
  await expect(field).toHaveValue("https://example.com/hook");
  await page.keyboard.press("Escape");
  await button(page, "Discard").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a note that was not sent is there again on coming back", async ({ page, scratch, serve }) => {
  const fox = writeBatch(scratch, DECIDED);
  const { url } = await serve([scratch]);
  await page.goto(`${url}/batches/${(await listed(page, url))[0].id}/matrix`);
  await page.getByRole("grid").getByRole("link", { name: /beat/ }).first().click();
  const note = page.getByRole("textbox", { name: "Note for your next ruling" });
  await note.fill("The tail is cut off");
  await page.goBack();
  await expect(note).toBeHidden();
  await page.goForward();
  await expect(note).toHaveValue("The tail is cut off");
  await page.reload();
  await expect(note).toHaveValue("The tail is cut off");
  await button(page, "Equal").click();
  await expect(note).toHaveValue("");
  expect(JSON.stringify(fox.rows("matches.jsonl").at(-1))).toContain("The tail is cut off");
  await page.reload();
  await expect(note).toHaveValue("");
});

test("skipping a question with a note says that the note was not sent", async ({ page, room, reviewGames }) => {
  await reviewGames(splitPairsUnderAWinner(4));
  await button(page, "Confidence, criteria and note").click();
  await page.getByRole("textbox", { name: "Note" }).fill("Look at the paws");
  await page.getByRole("button", { name: /^Skip/ }).click();
  await expect(page.getByText("A note is only sent with an answer.")).toBeVisible();
  await room.ready();
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("Look at the paws");
});

test("the list's filter ignores accents, narrows the queue, and goes with the address", async ({
  page,
  room,
  scratch,
  serve,
}) => {
  for (const name of ["autumn", "Été"])
    writeBatch(path.join(scratch, name), [[0, 1, "split"]], { verdict: { brief: `of ${name}` } });
  // The field is there before the scripts are.
  await page.route("**/_next/**/*.js", async (route) => route.continue(await setTimeout(500)));
  await page.goto((await serve([scratch])).url, { waitUntil: "commit" });
  const filter = page.getByRole("searchbox", { name: "Filter by path" });
  await filter.fill("ete");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Été"]);
  await page.unrouteAll({ behavior: "wait" });
  await page.getByRole("main").getByRole("link", { name: "Review", exact: true }).click();
  await expect(button(page, "of Été")).toBeVisible();
  expect(await room.answerAll(() => ["1"])).toEqual({ pairs: 1, cycles: 0 });
  await page.goBack();
  await expect(filter).toHaveValue("ete");
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Batches" }).click();
  await expect(filter).toHaveValue("");
});

test("a page says so when its batch is moved away", async ({ page, scratch, serve, browserErrors }) => {
  browserErrors.allow(/404|409|422/);
  const { root } = writeBatch(path.join(scratch, "served/fox"), DECIDED);
  const { url } = await serve([path.join(scratch, "served")]);
  await page.goto(`${url}/batches/${(await listed(page, url))[0].id}`);
  await expect(page.getByRole("group", { name: "Result" })).toContainText("0.bmp wins");
  renameSync(root, path.join(scratch, "elsewhere"));
  await expect(page.getByRole("heading", { name: "This batch is not here" })).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

  test("no vote lands on images too small to see", async ({ page, room, reviewGames }) => {
    const { rulings } = await reviewGames([[0, 1, "split"]]);
    const mayVote = (may) => expect(room.choices.first()).toHaveAttribute("aria-disabled", String(!may));
    for (const name of ["Your answers", "Confidence, criteria and note"]) await button(page, name).tap();
    await mayVote(true);
    await page.setViewportSize({ width: 740, height: 340 });
    await expect(page.getByText("The images are too small to judge.")).toBeVisible();
    await mayVote(false);
    await room.choices.first().tap({ force: true });
    await button(page, "Confidence, criteria and note").tap();
    await mayVote(true);
    await room.choices.filter({ hasText: "Equal" }).tap();
    await expect.poll(() => rulings().map(({ winner }) => winner)).toEqual([null]);
  });
});
