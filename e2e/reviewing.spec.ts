import { writeFileSync } from "node:fs";
import path from "node:path";
import { writeBatch } from "../lib/testing/batch.ts";
import { expect, expectAccessible, splitPairs, splitPairsUnderAWinner, test } from "./support/room-fixtures.ts";

const RING = [
  [0, 1, "a"],
  [1, 2, "a"],
  [2, 0, "a"],
];

test("sides survive a reload, and the image chosen is the winner written, on either side", async ({
  page,
  room,
  reviewGames,
}) => {
  const { folder, rulings } = await reviewGames(splitPairsUnderAWinner(6));
  const first = await room.widths();
  await page.reload();
  expect(await room.widths()).toEqual(first);

  const expected = [];
  for (const side of [0, 1, 0, 1, 0, 1]) {
    const numbers = (await room.widths()).map((width) => width - 1);
    // A pair's `a` has the lower number, and order 1 shows it first.
    expected.push({
      order: numbers[0] < numbers[1] ? "1" : "2",
      pick: String(side + 1),
      winner_sha256: folder.images[numbers[side]].sha256,
    });
    await room.press(side === 0 ? "ArrowLeft" : "ArrowRight");
  }
  await expect.poll(rulings).toMatchObject(expected);
});

test("no vote lands on a pair that is not on screen, and a held key votes once", async ({
  page,
  room,
  reviewGames,
}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/tasks/*/images/1?*", (route) => released.then(() => route.continue()));
  const firstImage = page.waitForResponse("**/tasks/*/images/0?*");
  const { rulings } = await reviewGames(splitPairs(3));
  await firstImage;

  await page.keyboard.press("ArrowRight");
  await room.choices.first().click({ force: true });
  await page.keyboard.down("ArrowRight");
  await expect(room.images).toHaveCount(0);
  release();
  const shown = await room.ready();
  // Playwright marks a key that is already down as repeating.
  await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  expect(await room.ready()).toEqual(shown);

  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => room.sources()).not.toEqual(shown);
  const second = await room.ready();
  for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down("ArrowLeft");
  await page.keyboard.up("ArrowLeft");
  expect(await room.ready()).toEqual(second);

  await room.press("s");
  await room.press("s");
  await expect.poll(rulings).toMatchObject([{ pick: "1" }]);
});

test("vote, go back, revise, undo and finish without a mouse", async ({ page, room, reviewGames }) => {
  const { folder, rulings } = await reviewGames(splitPairsUnderAWinner(3));
  const first = await room.widths();
  await room.press("ArrowLeft");
  const second = await room.ready();
  const third = await room.press("e");
  await expect.poll(() => rulings().length).toBe(2);

  // The strip comes from the server, so it outlasts the page.
  await page.reload();
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  expect(await room.press("[")).toEqual(second);
  await room.press("[");
  await expect(page.getByText(/You answered “(Left|Top)”/)).toBeVisible();
  await expectAccessible(page);
  expect(await room.press("ArrowRight")).toEqual(third);
  await expect.poll(() => rulings().at(-1).winner_sha256).toBe(folder.images[first[1] - 1].sha256);

  // Undoing a revision brings the earlier answer back.
  await room.press("u");
  await expect.poll(() => rulings().at(-1).winner_sha256).toBe(folder.images[first[0] - 1].sha256);
  expect(await room.press("Escape")).toEqual(third);

  await room.press("s");
  expect(await room.press("u")).toEqual(third);
  await room.press("b");
  await expect(page.getByRole("heading", { name: "Nothing left to review" })).toBeVisible();
  await expect.poll(() => folder.verdict().abstained).toEqual([]);
});

test("confidence, criteria and a note go with one vote, and only that one", async ({ page, room, reviewGames }) => {
  const { rulings } = await reviewGames(splitPairs(2));
  const shown = await room.ready();
  await page.keyboard.press("c");
  await page.keyboard.press("n");
  await page.keyboard.type("best 1 <b>sea</b>");
  await page.getByRole("button", { name: "value and colour" }).click();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  expect(await room.ready()).toEqual(shown);
  await room.press("1");
  await room.press("2");
  await expect.poll(rulings).toHaveLength(2);
  const [remarked, plain] = rulings();
  expect(remarked).toMatchObject({
    confidence: "low",
    criteria: ["value and colour"],
    review: { note: "best 1 <b>sea</b>" },
  });
  expect([plain.criteria, plain.review.note]).toEqual([null, undefined]);
});

test("a note outlasts a look at an earlier answer, and an undo", async ({ page, room, reviewGames }) => {
  const { rulings } = await reviewGames(splitPairs(3));
  await room.press("1");
  await page.keyboard.press("n");
  await page.keyboard.type("calm");
  await page.keyboard.press("Enter");
  for (const key of ["[", "Escape", "1", "u", "2"]) await room.press(key);
  await expect.poll(() => rulings().at(-1)).toMatchObject({ pick: "2", review: { note: "calm" } });
});

test("a cycle is put in order with two keys, or accepted", async ({ page, room, reviewGames }) => {
  const { folder, rulings } = await reviewGames(RING);
  const files = (await room.widths()).map((width) => `${width - 1}.bmp`);
  await page.keyboard.press("1");
  await expect(page.getByText(/(Left|Top) is best. Which is second\?/)).toBeVisible();
  await expectAccessible(page);
  await room.press("Escape", "3", "1");
  await expect.poll(rulings).toHaveLength(3);
  await expect.poll(() => folder.verdict().ranking.map(({ file }) => file)).toEqual([files[2], files[0], files[1]]);

  await room.press("u");
  await room.press("a");
  await expect.poll(() => folder.rows("review.jsonl").at(-1)).toMatchObject({ type: "cycle-accepted" });
});

test("names and the judge's picks are told only after the vote", async ({ page, room, reviewGames }) => {
  await reviewGames(splitPairs(1));
  await room.ready();
  await page.keyboard.press("i");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await page.content()).not.toContain(".bmp");
  await room.press("ArrowLeft");
  await page.keyboard.press("i");
  await expect(page.getByRole("dialog")).toContainText(
    /Shown 0.bmp first, then 1.bmp.*Picked 0.bmp.*Shown 1.bmp first.*Picked 1.bmp/,
  );
  await expectAccessible(page);
});

test("? lists the keys, which rest while it is open", async ({ page, room, reviewGames }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await reviewGames(splitPairs(2));
  const shown = await room.ready();
  await expectAccessible(page);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Flicker");
  await expectAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Escape");
  expect(await room.ready()).toEqual(shown);
});

test("a brief is shown as Markdown, and HTML in it stays text", async ({ page, room, scratch, serve }) => {
  writeBatch(scratch, splitPairs(1), { verdict: { brief: "A **fox** in a scarf. <b>Plain</b> ground." } });
  await room.open((await serve([scratch])).url);
  await expect(page.getByRole("banner")).toContainText("A fox in a scarf. <b>Plain</b> ground.");
});

test("one queue runs through the batches, and announces each new brief", async ({ page, room, scratch, serve }) => {
  const folders = ["a fox", "a heron"].map((brief, index) =>
    writeBatch(path.join(scratch, brief), splitPairs(1), {
      verdict: { brief, created: `2026-01-0${index + 1}T09:00:00` },
    }),
  );
  await page.goto(`${(await serve([scratch])).url}/review`);
  await expect(page.getByRole("button", { name: "a fox", exact: true })).toBeVisible();
  await room.press("1");
  await expect(page.getByRole("button", { name: "New brief: a heron" })).toBeVisible();
  await room.press("1");
  await expect(room.finished).toBeVisible();
  for (const folder of folders) await expect.poll(() => folder.verdict().abstained).toEqual([]);
});

test("a vote that cannot be sent is shown as unsent, and sent once, after a reload too", async ({
  page,
  room,
  reviewGames,
  browserErrors,
}) => {
  browserErrors.allow(/ERR_FAILED/);
  const { rulings } = await reviewGames(splitPairs(3));
  await page.route("**/vote", (route) => route.abort());
  const second = await room.press("ArrowRight");
  await expect(page.getByText("1 answer not sent yet")).toBeVisible();
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByText("1 answer not sent yet")).toBeVisible();
  expect(await room.ready()).toEqual(second);
  expect(rulings()).toEqual([]);

  // Now the server takes it, but its answer is lost, so the page must send it again.
  await new Promise((lost) =>
    page.route("**/vote", (route) => lost(route.fetch().then(() => route.abort())), { times: 1 }),
  );
  expect(rulings()).toHaveLength(1);
  await page.unrouteAll({ behavior: "wait" });
  await expect(page.getByText("not sent yet")).toBeHidden();
  expect(rulings()).toMatchObject([{ pick: "2" }]);
});

test("a vote on an image that has changed is visibly refused", async ({ page, room, reviewGames, browserErrors }) => {
  browserErrors.allow(/409/);
  const { folder, rulings } = await reviewGames(splitPairs(1));
  await room.ready();
  writeFileSync(path.join(folder.root, "0.bmp"), "something else");
  await room.press("ArrowLeft");
  await expect(page.getByRole("alert").filter({ hasText: "refused, and not saved" })).toContainText("has changed");
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  expect(rulings()).toEqual([]);
});

test("a question that closes meanwhile stays on screen, and says that it is no longer needed", async ({
  page,
  room,
  reviewGames,
}) => {
  const { folder, rulings } = await reviewGames(splitPairsUnderAWinner(2));
  const other = (await room.widths())[0] <= 2 ? 1 : 0;
  // The judge's third look breaks the tie of the pair that is already preloaded.
  folder.look(other, "1", "1");
  const needless = await room.press("1");
  expect(needless).toHaveLength(2);
  await expect(page.getByText("No longer needed")).toBeVisible();
  await room.press("s");
  await expect(page.getByRole("heading", { name: "Nothing left to review" })).toBeVisible();
  // It is the skip that is undone, and not the vote before it.
  await page.keyboard.press("u");
  expect(await room.ready()).toEqual(needless);
  expect(rulings()).toHaveLength(1);
});

test("a long sitting leaves nothing behind in the page", async ({ page, room, reviewGames }) => {
  await reviewGames(splitPairs(32));
  const session = await page.context().newCDPSession(page);
  async function nodesAfter(pairs: number) {
    for (let answered = 0; answered < pairs; answered++) await room.press("e");
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).nodes;
  }
  // A decoded image is a node too, so keeping them would add two for each pair.
  const early = await nodesAfter(4);
  expect((await nodesAfter(25)) - early).toBeLessThan(25);
});
