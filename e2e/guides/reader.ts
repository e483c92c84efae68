import type { Page } from "@playwright/test";
import sharp from "sharp";
import { sha256 } from "../../lib/contract/digest.ts";
import { expect } from "../support/fixtures.ts";
import { Room } from "../support/room.ts";

/** A question names no file, and its images are rebuilt. So they are known by their pixels. */
const markOf = async (image: string | Buffer) => sha256(await sharp(image).raw().toBuffer());

/** The taste of someone who likes these files, the best first. */
export const liking = (files: string[]) => Promise.all(files.map(markOf));

/** Answers the question on screen, and waits until it has gone. */
export async function answer(page: Page, liked: string[]) {
  const room = new Room(page);
  const sources = await room.ready();
  const shown = await Promise.all(sources.map((url) => page.request.get(new URL(url, page.url()).href)));
  const places = await Promise.all(shown.map(async (image) => liked.indexOf(await markOf(await image.body()))));
  expect(places).not.toContain(-1);
  const order = places.toSorted((a, b) => a - b).map((place) => places.indexOf(place));
  const keys = order.length === 2 ? [["ArrowLeft", "ArrowRight"][order[0]]] : [`${order[0] + 1}`, `${order[1] + 1}`];
  const saved = page.waitForResponse(/\/vote$/);
  for (const key of keys) await page.keyboard.press(key);
  await saved;
  await expect.poll(() => room.sources()).not.toEqual(sources);
}

/** Answers until the winner of the batch on screen is settled, as someone who likes these files, and counts the answers. */
export async function settle(page: Page, files: string[]): Promise<number> {
  const liked = await liking(files);
  await new Room(page).ready();
  const goal = page.url().replace(/\/batches\/(\w+)\/.*/, "/api/v1/batches/$1/goal");
  let answers = 0;
  for (; !(await (await page.request.get(goal)).json()).settled; answers++) await answer(page, liked);
  await expect(page.getByText(/The winner is (very likely )?settled/).first()).toBeVisible();
  return answers;
}

/** Follows the review room's button to the sign-off. Its label and place depend on what is left to do. */
export async function leaveRoom(page: Page) {
  await page.locator("a[href$='/signoff']").click();
  await expect(page).toHaveURL(/signoff$/);
}
