import { readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../contract/limits.ts";
import { bmp, difference, flat, noise, pixelAt, rgba, saved, sourceOf } from "../testing/images.ts";
import { scratch } from "../testing/scratch.ts";
import { probeImage } from "./probe.ts";
import { Renditions } from "./renditions.ts";

const render = async (source, size = "view") => (await new Renditions(scratch()).get(source, size)).path;
const filesIn = (dir) => readdirSync(dir, { recursive: true }).filter((name) => name.includes("."));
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

describe("the cache", () => {
  test("concurrent requests for the view and full size of a small image make one file, which lasts", async () => {
    const [dir, source] = [scratch(), saved(await noise(900, 700).png().toBuffer())];
    const renditions = new Renditions(dir);
    const results = await Promise.all(["view", "full", "view", "full"].map((size) => renditions.get(source, size)));
    expect(results[2]).toBe(results[0]);
    expect(filesIn(dir)).toHaveLength(1);
    const { ino } = statSync(results[0].path);
    rmSync(source.path);
    expect(await new Renditions(dir).get(source, "full")).toEqual({ path: results[0].path, type: "image/png" });
    expect(statSync(results[0].path).ino).toBe(ino);
  });

  test("a changed file is refused and caches nothing, until it is put back", async () => {
    const original = await flat(8, 8, "red").png().toBuffer();
    const [dir, source] = [scratch(), saved(original)];
    const renditions = new Renditions(dir);
    await flat(8, 8, "blue").png().toFile(source.path);
    await expect(renditions.get(source, "view")).rejects.toMatchObject({ kind: "conflict", code: "image-changed" });
    expect(filesIn(dir)).toEqual([]);
    writeFileSync(source.path, original);
    expect(await difference((await renditions.get(source, "view")).path, original)).toBe(0);
  });

  test("a cache that was emptied fills again", async () => {
    const [dir, source] = [scratch(), saved(await noise(8, 8).png().toBuffer())];
    const renditions = new Renditions(dir);
    await renditions.get(source, "view");
    rmSync(dir, { recursive: true });
    expect(await difference((await renditions.get(source, "view")).path, source.path)).toBe(0);
  });

  test("a probe sees a file change", async () => {
    const source = saved(await noise(8, 8).webp().toBuffer());
    await probeImage(source.path);
    writeFileSync(source.path, await noise(5, 9).webp().toBuffer());
    expect(await probeImage(source.path)).toEqual({ width: 5, height: 9, frames: 1 });
  });
});

describe("bad files", () => {
  async function expectRefusal(attempt, code, cause) {
    const error = await attempt.catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
    expect(error.message).not.toContain("secret-name");
  }

  test.each(["png", "jpeg", "webp", "gif", "tiff", "avif"])("half a %s is not shown", async (format) => {
    const whole = await noise(96, 96).toFormat(format).toBuffer();
    const source = saved(whole.subarray(0, whole.length / 2));
    for (const size of ["thumb", "view"]) await expectRefusal(render(source, size), "image-unreadable", /damaged/);
  });

  test("an animation without its end is not shown", async () => {
    const whole = await noise(64, 192, 3, 64).gif().toBuffer();
    await expectRefusal(render(saved(whole.subarray(0, whole.length * 0.8))), "image-unreadable", /damaged/);
  });

  test("half a BMP is not shown", async () => {
    await expectRefusal(render(saved(bmp(4, 4, Buffer.alloc(32)))), "image-unreadable", /cut short/);
  });

  test.each([
    ["", /empty/],
    ["BM", /damaged/],
    ["<html>Not found</html>", /not a PNG/],
  ])("a file holding %j names the cause", async (text, cause) => {
    const source = saved(text);
    await expectRefusal(probeImage(source.path), "image-unreadable", cause);
    await expectRefusal(render(source), "image-unreadable", cause);
  });

  test("a missing file says so", async () => {
    const source = saved("gone");
    rmSync(source.path);
    await expectRefusal(render(source), "image-unreadable", /missing/);
  });

  test.each([
    ["BMP", bmp(20_000, -20_000, [])],
    ["SVG", svg('width="20000" height="20000"')],
  ])("a %s with too many pixels is refused from its header", async (_, bytes) => {
    const source = saved(bytes);
    await expectRefusal(probeImage(source.path), "image-too-large", /400,000,000 pixels/);
    await expectRefusal(render(source), "image-too-large", /400,000,000 pixels/);
  });

  test("every frame counts toward the pixel limit", async () => {
    const gif = await noise(4, 400, 3, 4).gif().toBuffer();
    gif.writeUInt16LE(2000, 6);
    gif.writeUInt16LE(2000, 8);
    await expectRefusal(render(saved(gif)), "image-too-large", /400,000,000 pixels/);
  });

  test("a file with too many bytes is refused unread", async () => {
    const source = saved("sparse");
    truncateSync(source.path, LIMITS.bytesPerImage + 1);
    await expectRefusal(render(source), "image-too-large", /bytes/);
  });
});
