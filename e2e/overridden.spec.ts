import { expect, expectAccessible, splitPairsUnderAWinner, test } from "./support/room-fixtures.ts";
import { Room } from "./support/room.ts";

/** Picks the image with this number, which is one less than its width. */
async function keyFor(room: Room, number: number) {
  return String((await room.widths()).indexOf(number + 1) + 1);
}

test("an answer that a later order overrides says so, and can be made to count again", async ({
  page,
  room,
  reviewGames,
}) => {
  const { folder, rulings } = await reviewGames([
    [0, 1, "split"],
    [1, 2, "a"],
    [2, 0, "a"],
  ]);
  const winner = () => rulings().findLast(({ pair }) => pair === folder.pairs[0].pair)?.winner;
  await room.press(await keyFor(room, 0));
  await expect(room.images).toHaveCount(3);
  await room.press(await keyFor(room, 1), await keyFor(room, 2));
  await expect.poll(winner).toBe("b");

  await page.keyboard.press("[");
  await page.keyboard.press("[");
  await expect(page.getByText("A later answer of yours says otherwise")).toBeVisible();
  await expect(page.getByText("Your pick, overridden")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Make my answer count again" }).click();
  await expect.poll(winner).toBe("a");

  await page.keyboard.press("[");
  await expect(room.images).toHaveCount(3);
  await expect(page.getByText("A later answer of yours says otherwise")).toBeVisible();
  await room.ready();
  await room.press(await keyFor(room, 1), await keyFor(room, 2));
  await expect(page.getByText("Your answer is saved, but overridden")).toBeVisible();
  expect(winner()).toBe("a");
});

test("a second tab does not overwrite the answer of the first, says so, and can then revise it", async ({
  page,
  room,
  reviewGames,
  browserErrors,
}) => {
  browserErrors.allow(/409/);
  const { server, rulings } = await reviewGames(splitPairsUnderAWinner(2));
  await room.ready();
  const second = new Room(await page.context().newPage());
  await second.open(server.url);
  const sources = await second.ready();

  await page.bringToFront();
  await room.press("1");
  await expect.poll(() => rulings().map(({ pick }) => pick)).toEqual(["1"]);
  await second.page.bringToFront();
  await second.press("2");
  await expect(second.page.getByText(/answered this question in another tab/)).toBeVisible();
  expect(rulings()).toHaveLength(1);

  await second.page.keyboard.press("h");
  await second.page.getByRole("region", { name: "Your answers" }).getByRole("listitem").click();
  await expect.poll(() => second.ready()).toEqual(sources);
  await second.press("2");
  await expect.poll(() => rulings().map(({ pick }) => pick)).toEqual(["1", "2"]);
});
