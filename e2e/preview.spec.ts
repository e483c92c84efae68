import { noise } from "../lib/testing/images.ts";
import { expect, test } from "./support/room-fixtures.ts";

const pictures = async () => ({
  "a.png": await noise(1800, 1800).png().toBuffer(),
  "b.png": await noise(1800, 1800).negate().png().toBuffer(),
});

test("a preview is drawn first, and gives way to every pixel on a zoom", async ({ page, room, reviewPictures }) => {
  await reviewPictures(await pictures());
  expect(await room.widths()).toEqual([1024, 1024]);
  await page.keyboard.press("z");
  await expect.poll(() => room.widths()).toEqual([1800, 1800]);
});

test("a preview is enough for a vote", async ({ room, reviewPictures }) => {
  await reviewPictures(await pictures());
  await room.press("ArrowLeft");
  await expect(room.finished).toBeVisible();
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("no preview is drawn, since it would be enlarged", async ({ room, reviewPictures }) => {
    await reviewPictures(await pictures());
    expect(await room.widths()).toEqual([1800, 1800]);
    expect((await room.sources()).join()).not.toContain("size=");
  });
});
