import sharp from "sharp";
import { animatedPng } from "../lib/testing/animated-png.ts";
import { flat, noise } from "../lib/testing/images.ts";
import { colourAt, expect, expectAccessible, test } from "./support/room-fixtures.ts";

const boxes = (room) =>
  room.images.evaluateAll((images) => images.map((image) => image.getBoundingClientRect().toJSON()));
const middleOf = (page, { x, y, width, height }) => colourAt(page, x + width / 2, y + height / 2);

test("two lengths of a page line up at the top, and differ only where they overlap", async ({
  page,
  room,
  reviewPictures,
}) => {
  const long = await flat(1280, 1600, "red").png().toBuffer();
  const short = await sharp(long).extract({ left: 0, top: 0, width: 1280, height: 600 }).toBuffer();
  await reviewPictures({ "long.png": long, "short.png": short });
  const [one, other] = await boxes(room);
  expect([one.y, one.width]).toEqual([other.y, other.width]);

  await page.keyboard.press("d");
  await expect(page.getByText("where they overlap")).toBeVisible();
  const [low, tall] = (await boxes(room)).sort((a, b) => a.height - b.height);
  expect(await middleOf(page, low)).toEqual([0, 0, 0]);
  expect(await middleOf(page, tall)).toEqual(await colourAt(page, 5, 400));

  await page.getByRole("button", { name: "Same pixels" }).click();
  await expect(page.getByRole("button", { name: "Same size" })).toBeVisible();
  const sides = (await boxes(room)).map(({ width, height }) => Math.max(width, height));
  expect(sides[0]).toBe(sides[1]);
});

test("one image is nudged against the other, and put back", async ({ page, room, reviewPictures }) => {
  await reviewPictures({
    "a.png": await noise(100, 100).png().toBuffer(),
    "b.png": await noise(100, 100).jpeg().toBuffer(),
  });
  for (const key of ["w", "o", "Shift+ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  const shift = async () => {
    const [one, other] = await boxes(room);
    return [other.x - one.x, other.y - one.y].map((length) => Math.round((100 * length) / one.width));
  };
  expect(await shift()).toEqual([2, 0]);
  await expect(page.getByText("Right is moved by 2, 0 px.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Put back" }).click();
  expect(await shift()).toEqual([0, 0]);
});

test("animations are paused and stepped together", async ({ page, room, reviewPictures }) => {
  const [RED, GREEN, BLUE] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ];
  const frames = sharp(Buffer.from([RED, GREEN, BLUE].flat()), {
    raw: { width: 1, height: 3, channels: 3, pageHeight: 1 },
  });
  await reviewPictures({
    "a.png": animatedPng([RED, GREEN, BLUE]),
    "b.gif": await frames.gif({ delay: [200, 200, 200] }).toBuffer(),
  });
  await page.getByRole("button", { name: "Pause" }).click();
  const status = page.getByRole("group", { name: "Animation" }).getByRole("status");
  let frame = Number(/^Frame (\d) of 3$/.exec((await status.textContent())!)![1]) - 1;
  for (const [key, step] of [
    [">", 1],
    [">", 1],
    ["<", 2],
  ] as const) {
    await page.keyboard.press(key);
    frame = (frame + step) % 3;
    await expect(status).toHaveText(`Frame ${frame + 1} of 3`);
    const colour = [RED, GREEN, BLUE][frame];
    await expect
      .poll(async () => Promise.all((await boxes(room)).map((box) => middleOf(page, box))))
      .toEqual([colour, colour]);
  }
  await expectAccessible(page);
});

test("a very large image comes shrunk, and gives way to every pixel on a zoom", async ({
  page,
  room,
  reviewPictures,
}) => {
  const large = (colour) => flat(4200, 4200, colour).jpeg().toBuffer();
  await reviewPictures({ "a.jpg": await large("red"), "b.jpg": await large("blue") });
  expect(await room.widths()).toEqual([2048, 2048]);
  await page.keyboard.press("z");
  await expect.poll(() => room.widths()).toEqual([4200, 4200]);
});

test("a browser shows a rebuilt file in the colours of the original", async ({ page, room, reviewPictures }) => {
  const wide = () => flat(64, 64, "#c83c28").withIccProfile("p3");
  const files = {
    "a.jpg": await wide().jpeg().toBuffer(),
    "b.png": await wide().png().toBuffer(),
    "c.webp": await wide().webp().toBuffer(),
    "d.avif": await wide().avif().toBuffer(),
  };
  await reviewPictures(files);
  await room.answerAll(async () => {
    for (const box of await boxes(room)) {
      const [red, green, blue] = await middleOf(page, box);
      expect(Math.hypot(red - 200, green - 60, blue - 40)).toBeLessThan(5);
    }
    return ["e"];
  });
});
