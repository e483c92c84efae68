import sharp from "sharp";
import { expect, test } from "vitest";
import { bmp } from "../testing/bmp.ts";
import { difference, flat, noise, pixelAt, saved } from "../testing/images.ts";
import { drawComposite } from "./composite.ts";

const GREY = [128, 128, 128];
const png = async (image) => saved(await image.png().toBuffer()).path;

test("a large image shrinks to its cell, and a small one is centred on white as it is", async () => {
  const composite = await drawComposite(await png(flat(1536, 768, "red")), await png(flat(10, 10, "#00000000")));
  expect(await sharp(composite).metadata()).toMatchObject({ format: "png", width: 1572, height: 792, channels: 3 });
  const column = (x, ...ys) => Promise.all(ys.map((y) => pixelAt(composite, x, y)));
  const row = (y, ...xs) => Promise.all(xs.map((x) => pixelAt(composite, x, y)));
  const [red, white] = [
    [255, 0, 0],
    [255, 255, 255],
  ];
  expect(await row(396, 11, 12, 779, 780)).toEqual([GREY, red, red, GREY]);
  expect(await column(400, 203, 204, 587, 588)).toEqual([GREY, red, red, GREY]);
  expect(await row(396, 1170, 1171, 1180, 1181)).toEqual([GREY, white, white, GREY]);
});

test("the cells carry different labels in their top left corners", async () => {
  const file = await png(flat(200, 200, "red"));
  const composite = await drawComposite(file, file, 200);
  const corner = (left) => sharp(composite).extract({ left, top: 12, width: 44, height: 44 }).toBuffer();
  expect(await pixelAt(composite, 12, 12)).toEqual([0, 0, 0]);
  expect(await pixelAt(composite, 224, 12)).toEqual([0, 0, 0]);
  expect(await difference(await corner(12), await corner(224))).toBeGreaterThan(10);
});

test("a BMP and an animation's first frame are drawn", async () => {
  const animation = saved(await noise(20, 60, 3, 20).gif().toBuffer()).path;
  const composite = await drawComposite(saved(bmp(1, 1, [255, 0, 0, 255])).path, animation, 100);
  const frame = await sharp(composite).extract({ left: 164, top: 52, width: 20, height: 20 }).toBuffer();
  expect(await pixelAt(composite, 61, 61)).toEqual([0, 0, 255]);
  expect(await difference(frame, animation)).toBe(0);
});

test.each([0, 1.5, NaN, 100_000])("a cell of %d is refused", async (cell) => {
  const file = await png(flat(4, 4, "red"));
  await expect(drawComposite(file, file, cell)).rejects.toMatchObject({ code: "invalid-cell" });
});
