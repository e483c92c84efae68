import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { animatedPng } from "../lib/testing/animated-png.ts";
import { difference, flat, noise } from "../lib/testing/images.ts";
import { writePictureBatch } from "../lib/testing/picture-batch.ts";
import { hasShared, shared } from "../lib/testing/scratch.ts";
import { colourAt, expect, expectAccessible, test } from "./support/room-fixtures.ts";

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const png = (image) => image.png().toBuffer();
const rounded = (colour) => colour.map((sample) => 255 * Math.round(sample / 255));

/** Four flat quarters, in reading order. */
const quarters = (colours, width, height) =>
  sharp(Buffer.from(colours.flat()), { raw: { width: 2, height: 2, channels: 3 } }).resize(width, height, {
    kernel: "nearest",
    fit: "fill",
  });

/** For each image drawn: its scale, and the share of it that lies in the middle of its pane. */
const regions = (page) =>
  page.locator("figure img").evaluateAll((images) =>
    images.map((image) => {
      const [box, pane] = [image.getBoundingClientRect(), image.parentElement.getBoundingClientRect()];
      const share = (start, length) => (pane[start] + pane[length] / 2 - box[start]) / box[length];
      return { scale: box.width / image.naturalWidth, x: share("x", "width"), y: share("y", "height") };
    }),
  );

async function colourIn(page, locator, x = 0.5, y = 0.5) {
  const box = await locator.boundingBox();
  return colourAt(page, box.x + x * box.width, box.y + y * box.height);
}

const cornersOf = async (page, locator) => {
  const corners = [];
  for (const y of [0.25, 0.75])
    for (const x of [0.25, 0.75]) corners.push(rounded(await colourIn(page, locator, x, y)));
  return corners;
};

test("at 800%, with unequal sizes, every view shows the same region", async ({ page, room, reviewPictures }) => {
  await reviewPictures({ "large.png": await png(noise(1000, 800)), "small.png": await png(noise(500, 400)) });
  for (const key of ["z", "+", "+", "+", "Shift+ArrowLeft"]) await page.keyboard.press(key);
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(700, 600);
  await page.mouse.up();

  const expected = (await regions(page)).map(({ scale }) => ({
    scale,
    x: expect.closeTo(0.5 - 480 / 8000, 3),
    y: expect.closeTo(0.5 - 300 / 6400, 3),
  }));
  expect(expected.map(({ scale }) => scale).sort((a, b) => a - b)).toEqual([8, 16]);
  for (const key of ["f", "w", "d", "v"]) {
    await page.keyboard.press(key);
    expect(await regions(page)).toEqual(expected);
    await expectAccessible(page);
  }
  await expect(room.images.first()).toHaveCSS("image-rendering", "pixelated");
});

test("the wheel zooms both panes, and at 1:1 the screen holds the file's own pixels", async ({
  page,
  room,
  reviewPictures,
}) => {
  const grain = await png(noise(2400, 400));
  await reviewPictures({ "grain.png": grain, "same.png": await sharp(grain).png({ compressionLevel: 0 }).toBuffer() });
  await room.images.first().hover();
  await page.mouse.wheel(0, -200);
  await expect.poll(() => room.widths()).toEqual([2400, 2400]);
  const [first, second] = await regions(page);
  expect(second).toEqual(first);

  await page.keyboard.press("z");
  const [box, pane] = [await room.images.first().boundingBox(), await page.getByRole("figure").first().boundingBox()];
  const patch = { width: 200, height: 100 };
  const shot = await page.screenshot({ clip: { x: pane.x, y: pane.y, ...patch } });
  expect(
    await difference(shot, await png(sharp(grain).extract({ left: pane.x - box.x, top: pane.y - box.y, ...patch }))),
  ).toBe(0);
});

test("flicker, wipe, difference, greyscale, mirror and backdrop show what they say", async ({
  page,
  room,
  reviewPictures,
}) => {
  const files = {
    "one.png": await png(quarters([RED, GREEN, BLUE, WHITE], 600, 600)),
    "clear.png": await png(flat(600, 600, "#0000")),
  };
  await reviewPictures(files);
  // The backdrop steps from checks to white.
  await page.keyboard.press("t");
  const [left, right] = [await cornersOf(page, room.images.first()), await cornersOf(page, room.images.last())];
  expect([left, right]).toContainEqual([RED, GREEN, BLUE, WHITE]);
  expect([left, right]).toContainEqual([WHITE, WHITE, WHITE, WHITE]);
  const onScreen = () => cornersOf(page, page.locator("figure img").first());

  await page.keyboard.down("f");
  expect(await onScreen()).toEqual(right);
  await page.keyboard.up("f");
  expect(await onScreen()).toEqual(left);
  await page.keyboard.press("w");
  expect(await onScreen()).toEqual([left[0], right[1], left[2], right[3]]);
  await page.keyboard.press("d");
  expect(await onScreen()).toEqual([
    [0, 255, 255],
    [255, 0, 255],
    [255, 255, 0],
    [0, 0, 0],
  ]);
  await page.keyboard.press("m");
  expect((await onScreen()).slice(0, 2)).toEqual([
    [255, 0, 255],
    [0, 255, 255],
  ]);

  for (const key of ["v", "g"]) await page.keyboard.press(key);
  for (const image of await room.images.all()) expect(new Set(await colourIn(page, image, 0.25, 0.25)).size).toBe(1);
});

test("a sprite is enlarged by a whole factor, with no blur", async ({ room, reviewPictures }) => {
  const sprite = await png(noise(23, 17));
  await reviewPictures(
    { "a.png": sprite, "b.png": await sharp(sprite).png({ compressionLevel: 0 }).toBuffer() },
    { kind: "pixel" },
  );
  const { width, height } = await room.images.first().boundingBox();
  expect([width % 23, height % 17, width > 400]).toEqual([0, 0, true]);
  expect(
    await difference(
      await room.images.first().screenshot(),
      await png(sharp(sprite).resize(width, height, { kernel: "nearest" })),
    ),
  ).toBe(0);
});

test("all eight camera rotations agree in the viewer, the difference and the thumbnails", async ({
  page,
  room,
  reviewPictures,
}) => {
  const upright = [RED, GREEN, BLUE, WHITE];
  // Which upright quarter each stored quarter holds, for the EXIF orientations 1 to 8.
  const stored = ["0123", "1032", "3210", "2301", "0213", "1302", "3120", "2031"];
  const files = {};
  for (const [index, layout] of stored.entries()) {
    const picture = quarters(
      [...layout].map((quarter) => upright[quarter]),
      index < 4 ? 480 : 320,
      index < 4 ? 320 : 480,
    );
    files[`${index + 1}.jpg`] = await picture
      .withMetadata({ orientation: index + 1 })
      .jpeg({ quality: 100 })
      .toBuffer();
  }
  await reviewPictures(files, {
    pairs: [
      [0, 4],
      [1, 5],
      [2, 6],
      [3, 7],
    ],
  });
  await page.keyboard.press("h");
  for (let pair = 0; pair < 4; pair++) {
    expect(await room.widths()).toEqual([480, 480]);
    for (const image of await room.images.all()) expect(await cornersOf(page, image)).toEqual(upright);
    await page.keyboard.press("d");
    expect((await cornersOf(page, room.images.first())).flat()).toEqual(Array(12).fill(0));
    await room.press("e");
  }
  const thumbnails = await page.getByRole("region", { name: "Your answers" }).locator("img").all();
  expect(thumbnails).toHaveLength(8);
  for (const thumbnail of thumbnails) await expect.poll(() => cornersOf(page, thumbnail)).toEqual(upright);
});

test("where the images stack, the wipe keeps the top one on top", async ({ page, room, reviewPictures }) => {
  await page.setViewportSize({ width: 500, height: 900 });
  await reviewPictures({ "red.png": await png(flat(600, 400, "red")), "blue.png": await png(flat(600, 400, "blue")) });
  const [[top], [bottom]] = [await cornersOf(page, room.images.first()), await cornersOf(page, room.images.last())];
  await page.keyboard.press("w");
  expect(await cornersOf(page, room.images.first())).toEqual([top, top, bottom, bottom]);
  await page.getByRole("slider", { name: "Wipe" }).hover();
  await page.mouse.down();
  await page.mouse.move(250, 0);
  await page.mouse.up();
  expect(await cornersOf(page, room.images.first())).toEqual([bottom, bottom, bottom, bottom]);
  await expectAccessible(page);
});

const MOVING = {
  gif: () =>
    sharp(Buffer.from([...GREEN, ...BLUE]), { raw: { width: 1, height: 2, channels: 3, pageHeight: 1 } })
      .gif({ delay: [230, 170] })
      .toBuffer(),
  png: () => animatedPng([GREEN, BLUE]),
};

for (const [format, draw] of Object.entries(MOVING)) {
  test(`a TIFF renders, and an animated ${format} plays`, async ({ page, room, reviewPictures }) => {
    await reviewPictures({
      "still.tif": await flat(8, 8, "red").tiff().toBuffer(),
      [`moving.${format}`]: await draw(),
    });
    const seen = new Set();
    const look = async () => {
      for (const image of await room.images.all()) seen.add(String(rounded(await colourIn(page, image))));
      return seen;
    };
    await expect.poll(look, { intervals: [50] }).toEqual(new Set([RED, GREEN, BLUE].map(String)));
  });
}

test("an image that cannot be shown says so, and takes no vote", async ({
  page,
  room,
  scratch,
  serve,
  browserErrors,
}) => {
  browserErrors.allow(/422/);
  const whole = await png(noise(96, 96));
  // Its header is whole, so it is dealt; only decoding finds the damage.
  writePictureBatch(scratch, { "cut.png": whole.subarray(0, whole.length / 2), "whole.png": whole });
  await room.open((await serve([scratch])).url);
  await expect(room.stage.getByRole("alert")).toContainText(/cannot be shown.*damaged/);
  await expect(room.images).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("s");
  await expect(page.getByText("You skipped 1 question.")).toBeVisible();
  await expect(page.getByText("You answered")).toHaveCount(0);
});

test("every sample format appears", async ({ room, reviewPictures }) => {
  test.skip(!hasShared, "needs the images in ../shared");
  const folder = path.join(shared, "data/images/formats");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name))]));
  const pairs = Array.from({ length: Object.keys(files).length / 2 }, (_, pair) => [2 * pair, 2 * pair + 1]);
  await reviewPictures(files, { pairs });
  expect((await room.answerAll(() => ["e"])).pairs).toBeGreaterThanOrEqual(pairs.length);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  test("images stack, a pinch zooms both, and a tap votes", async ({ page, room, reviewPictures }) => {
    await reviewPictures({ "a.png": await png(noise(800, 600)), "b.png": await png(noise(400, 300)) });
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const before = await regions(page);

    const { y } = await room.images.first().boundingBox();
    const touch = await page.context().newCDPSession(page);
    const fingers = (type, spread) =>
      touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: spread ? [180 - spread, 180 + spread].map((x) => ({ x, y: y + 80 })) : [],
      });
    await fingers("touchStart", 30);
    await fingers("touchMove", 90);
    await fingers("touchEnd", 0);
    await expect
      .poll(async () => (await regions(page)).map(({ scale }, index) => scale / before[index].scale))
      .toEqual([expect.closeTo(3, 1), expect.closeTo(3, 1)]);

    await page.getByRole("button", { name: "1:1" }).tap();
    const scales = async () => Math.min(...(await regions(page)).map(({ scale }) => scale));
    await expect.poll(scales).toBe(0.5);
    await page.getByRole("button", { name: "Bottom" }).tap();
    await expect(page.getByText("You answered 1 question.")).toBeVisible();
  });
});
