import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { animatedPng } from "../testing/animated-png.ts";
import { bmp } from "../testing/bmp.ts";
import { difference, flat, noise, pixelAt, rgba, saved, sourceOf } from "../testing/images.ts";
import { scratch } from "../testing/scratch.ts";
import { probeImage } from "./probe.ts";
import { Renditions } from "./renditions.ts";

const render = async (source, size = "view") => (await new Renditions(scratch()).get(source, size)).path;
const svg = (attributes, body = "") => `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`;

describe("pixels", () => {
  test("each size has its bound, and full keeps every pixel", async () => {
    const source = saved(await noise(3000, 150).png().toBuffer());
    expect(await probeImage(await render(source, "thumb"))).toMatchObject({ width: 480, height: 24 });
    expect(await probeImage(await render(source, "view"))).toMatchObject({ width: 2048, height: 102 });
    expect(await difference(await render(source, "full"), source.path)).toBe(0);
  });

  test.each(["thumb", "view", "full"])("a sprite's %s is exact, alpha included", async (size) => {
    const source = saved(await noise(24, 16, 4).png().toBuffer());
    expect(await difference(await render(source, size), source.path)).toBe(0);
  });

  test("a lossy thumbnail keeps transparency", async () => {
    const source = saved(await flat(600, 600, "#ff000080").png().toBuffer());
    expect((await pixelAt(await render(source, "thumb"), 9, 9))[3]).toBe(128);
  });

  test("a strip longer than WebP allows has every size", async () => {
    const source = saved(await noise(17_000, 2).png().toBuffer());
    expect(await probeImage(await render(source, "thumb"))).toMatchObject({ width: 480, height: 1 });
    expect(await difference(await render(source, "full"), source.path)).toBe(0);
  });

  test("rotation is applied and metadata goes", async () => {
    const photo = noise(60, 40)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Artist: "model-b" } });
    const source = saved(await photo.jpeg().toBuffer());
    const metadata = await sharp(await render(source)).metadata();
    expect(await probeImage(source.path)).toEqual({ width: 40, height: 60, frames: 1 });
    expect(metadata).toMatchObject({ width: 40, height: 60, hasProfile: false });
    expect(metadata.exif).toBeUndefined();
  });

  test.each(["srgb", "rgb16"])("Display P3 samples in %s become sRGB", async (space) => {
    const wide = flat(8, 8, "#c83c28").pipelineColourspace("srgb").withIccProfile("p3");
    const source = saved(await wide.toColourspace(space).png().toBuffer());
    const [red, green, blue] = await pixelAt(await render(source), 0, 0);
    expect(Math.hypot(red - 200, green - 60, blue - 40)).toBeLessThan(3);
  });

  test("an animation keeps its frames, timing and pixels", async () => {
    const timing = { delay: [50, 120, 300], loop: 2 };
    const source = saved(await noise(600, 60, 3, 20).gif(timing).toBuffer());
    const frames = (file) => sharp(file, { animated: true }).ensureAlpha().raw().toBuffer();
    expect(await probeImage(source.path)).toEqual({ width: 600, height: 20, frames: 3 });
    expect(await sharp(await render(source, "thumb")).metadata()).toMatchObject({ width: 480, pages: 3, ...timing });
    expect((await frames(await render(source))).equals(await frames(source.path))).toBe(true);
  });

  test.each(["preview", "view", "full"])("an animated PNG's %s keeps its frames, and loses its text", async (size) => {
    const colours = [
      [1, 2, 3],
      [4, 5, 6],
    ];
    const source = saved(Buffer.concat([animatedPng(colours, { comment: "model A" }), Buffer.from("trailer")]));
    expect(readFileSync(await render(source, size))).toEqual(animatedPng(colours));
  });

  test("an animation longer than WebP allows stays whole", async () => {
    const source = saved(await noise(16_400, 2, 3, 1).gif({ effort: 1 }).toBuffer());
    const full = await render(source, "full");
    expect(await probeImage(full)).toEqual({ width: 16_400, height: 1, frames: 2 });
    expect(await difference(full, source.path)).toBe(0);
  });

  test("a BMP keeps its alpha", async () => {
    const source = saved(bmp(1, -2, [1, 2, 3, 255, 10, 20, 30, 128]));
    expect([...(await rgba(await render(source)))]).toEqual([3, 2, 1, 255, 30, 20, 10, 128]);
  });

  test.each([
    ["565", [0xf800, 0x07e0, 0x001f, 0]],
    ["1555", [0x7c00, 0x03e0, 0x001f, 0x8000]],
    ["4444", [0x0f00, 0x00f0, 0x000f, 0xf000]],
  ])("white in a %s BMP is white", async (_, masks) => {
    const source = saved(bmp(2, 1, [255, 255, 255, 255], 16, masks));
    expect(await pixelAt(await render(source), 0, 0)).toEqual([255, 255, 255, 255]);
  });

  test("AVIF is read", async () => {
    const source = saved(await noise(32, 32).avif({ effort: 0 }).toBuffer());
    expect(await difference(await render(source), source.path)).toBe(0);
  });

  test("an SVG is drawn without the files that it links to", async () => {
    const dir = scratch();
    const [linked, file] = [path.join(dir, "red.png"), path.join(dir, "drawing.svg")];
    await flat(8, 8, "red").toFile(linked);
    const links = ["red.png", pathToFileURL(linked)].map((href) => `<image href="${href}" width="8" height="8"/>`);
    writeFileSync(file, svg('width="8" height="8"', `<rect width="8" height="8" fill="blue"/>${links.join("")}`));
    expect(await pixelAt(await render(sourceOf(file)), 4, 4)).toEqual([0, 0, 255, 255]);
  });
});
