import type { Page } from "@playwright/test";
import sharp from "sharp";
import { writeBatch } from "../../lib/testing/batch.ts";
import { writePictureBatch } from "../../lib/testing/picture-batch.ts";
import { test as base } from "./fixtures.ts";
import { Room } from "./room.ts";

export { expect, expectAccessible } from "./fixtures.ts";

/** Pairs that share no image, so that no answer closes a cycle. Image n is n + 1 pixels wide. */
export const splitPairs = (count: number) =>
  Array.from({ length: count }, (_, pair) => [2 * pair, 2 * pair + 1, "split"]);

/** The same, with one more image that beat them all, so that the queue ends with them and no play-off follows. */
export const splitPairsUnderAWinner = (count: number) => [
  ...splitPairs(count),
  ...Array.from({ length: 2 * count }, (_, image) => [2 * count, image, "a"]),
];

/** The colour on screen at a point of the window. */
export async function colourAt(page: Page, x: number, y: number) {
  const shot = await page.screenshot({ clip: { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 } });
  return [...(await sharp(shot).removeAlpha().raw().toBuffer()).subarray(0, 3)];
}

export const test = base.extend<{ room: Room; reviewGames; reviewPictures }>({
  room: ({ page }, use) => use(new Room(page)),

  /** Serves a batch of these games, and opens its room. `rulings` reads people's rows from the folder. */
  reviewGames: ({ room, scratch, serve }, use) =>
    use(async (games) => {
      const folder = writeBatch(scratch, games);
      const server = await serve([scratch]);
      await room.open(server.url);
      return { folder, server, rulings: () => folder.rows("matches.jsonl").filter((row) => row.review) };
    }),

  /** Serves a batch of these files, and opens its room. */
  reviewPictures: ({ room, scratch, serve }, use) =>
    use(async (files, options) => {
      writePictureBatch(scratch, files, options);
      await room.open((await serve([scratch])).url);
      return room.ready();
    }),
});
