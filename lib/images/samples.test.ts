import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { difference, pixelAt, sourceOf } from "../testing/images.ts";
import { hasShared, scratch, shared } from "../testing/scratch.ts";
import { probeImage } from "./probe.ts";
import { Renditions } from "./renditions.ts";

const sample = (name) => path.join(shared, "data/images", name);
const samplesIn = (folder) => readdirSync(sample(folder)).map((name) => `${folder}/${name}`);
const render = async (name, size = "view") => (await new Renditions(scratch()).get(sourceOf(sample(name)), size)).path;

describe.skipIf(!hasShared)("sample images (skipped without ../shared)", () => {
  test("every format and photograph renders in its probed shape", async () => {
    for (const name of [...samplesIn("formats"), ...samplesIn("photos")]) {
      const original = await probeImage(sample(name));
      const thumb = await probeImage(await render(name, "thumb"));
      expect(Math.max(thumb.width, thumb.height), name).toBe(Math.min(480, Math.max(original.width, original.height)));
      expect(thumb.width / thumb.height, name).toBeCloseTo(original.width / original.height, 1);
    }
  });

  test("all eight EXIF orientations come out upright", async () => {
    const upright = await render("exif/Landscape_1.jpg", "thumb");
    for (const name of samplesIn("exif")) {
      expect(await probeImage(sample(name))).toEqual({ width: 1800, height: 1200, frames: 1 });
      // Each shows its own number, so they are not quite alike.
      expect(await difference(await render(name, "thumb"), upright), name).toBeLessThan(4);
    }
  });

  test.each(["AdobeRGB1998", "ProPhotoRGB"])("%s looks like the sRGB original", async (profile) => {
    const [name, original] = [`formats/flowers-${profile}.jpg`, sample("photos/gb82-flowers.png")];
    const unconverted = await sharp(sample(name), { ignoreIcc: true }).png().toBuffer();
    const converted = await difference(await render(name), original);
    expect(converted).toBeLessThan(3);
    expect(converted).toBeLessThan(await difference(unconverted, original));
  });

  test.each([
    ["rgb32.bmp", "rgb24.bmp", 0],
    ["rgb16-565.bmp", "rgb24.bmp", 2],
    ["pal8.bmp", "rgb24.bmp", 11],
    ["pal8rle.bmp", "pal8.bmp", 0],
    ["pal8topdown.bmp", "pal8.bmp", 0],
    ["hopper.bmp", "hopper.tif", 3],
  ])("%s agrees with %s", async (first, second, tolerance) => {
    const views = [await render(`formats/${first}`), await render(`formats/${second}`)];
    expect(await difference(...views)).toBeLessThanOrEqual(tolerance);
  });

  test("PngSuite keeps its samples", async () => {
    for (const name of samplesIn("pngsuite")) {
      expect(await difference(await render(name), sample(name)), name).toBe(0);
    }
  });

  test("a PNG's own gamma reaches the browser, and its text does not", async () => {
    const gamma = (png) => png.readUInt32BE(png.indexOf("gAMA") + 4);
    expect(gamma(readFileSync(await render("pngsuite/g25n2c08.png")))).toBe(250_000);
    expect(readFileSync(await render("pngsuite/ct1n0g04.png")).includes("PngSuite")).toBe(false);
  });

  test.each(["iss634.gif", "iss634.webp"])("%s plays for as long as its original", async (name) => {
    const duration = async (file) => (await sharp(file).metadata()).delay.reduce((sum, delay) => sum + delay);
    const view = await render(`formats/${name}`);
    expect((await probeImage(view)).frames).toBeGreaterThan(40);
    expect(await duration(view)).toBeGreaterThanOrEqual(await duration(sample(`formats/${name}`)));
  });

  test("a multi-page TIFF is its first page", async () => {
    expect(await probeImage(sample("formats/multipage.tiff"))).toEqual({ width: 10, height: 10, frames: 1 });
    expect(await pixelAt(await render("formats/multipage.tiff"), 0, 0)).toEqual([0, 128, 0]);
  });

  test.each(["pil_sample_cmyk.jpg", "tiff_16bit_RGB.tiff"])("%s becomes 8-bit sRGB", async (name) => {
    expect(await sharp(await render(`formats/${name}`)).metadata()).toMatchObject({ space: "srgb", depth: "uchar" });
  });
});
