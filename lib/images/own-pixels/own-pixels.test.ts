import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { bmp } from "../../testing/bmp.ts";
import { difference, flat, noise, pixelAt, saved, sourceOf } from "../../testing/images.ts";
import { hasShared, scratch, shared } from "../../testing/scratch.ts";
import { chunkOf } from "../png-chunks.ts";
import { withChunks } from "../colour-chunks.ts";
import { probeImage } from "../probe.ts";
import { Renditions } from "../renditions.ts";

async function render(source, size = "original") {
  const { path, type } = await new Renditions(scratch()).get(source, size);
  return { type, bytes: readFileSync(path) };
}
const MAKER = "model-b";
const xmp = `<?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/">${MAKER}</x:xmpmeta>`;
const named = (image) =>
  image
    .withExif({ IFD0: { Artist: MAKER } })
    .withXmp(xmp)
    .withIccProfile("p3");
const words = (...values) => Buffer.from(new Uint32Array(values).buffer).swap32();

describe("a file that browsers show", () => {
  test.each(["png", "jpeg", "webp", "avif"])(
    "a %s keeps its pixels and colour, and loses every name",
    async (format) => {
      const file = await named(noise(64, 48, 4))
        .toFormat(format, { effort: 1 })
        .toBuffer();
      const { type, bytes } = await render(saved(Buffer.concat([file, Buffer.from(`\0\0\0\x0ffree${MAKER}`)])));
      expect(type).toBe(`image/${format}`);
      expect(bytes.length).toBeLessThan(file.length);
      expect(await difference(bytes, file)).toBe(0);
      expect(file.includes(MAKER)).toBe(true);
      expect(bytes.includes(MAKER)).toBe(false);
      const [before, after] = await Promise.all([sharp(file).metadata(), sharp(bytes).metadata()]);
      expect([after.exif, after.xmp]).toEqual([undefined, undefined]);
      expect([before.icc.includes("desc"), after.icc.includes("desc"), after.icc.includes("cprt")]).toEqual([
        true,
        false,
        false,
      ]);
    },
  );

  test("a progressive JPEG keeps its rotation, and loses its comment", async () => {
    const photo = noise(60, 40)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Artist: MAKER } });
    const file = await photo.jpeg({ progressive: true }).toBuffer();
    const comment = Buffer.from(`\xff\xfe\0\x09${MAKER}`, "latin1");
    const { bytes } = await render(saved(Buffer.concat([file.subarray(0, -2), comment, file.subarray(-2)])));
    expect(await sharp(bytes).metadata()).toMatchObject({ format: "jpeg", orientation: 6 });
    expect(bytes.includes(MAKER)).toBe(false);
    expect(await difference(bytes, file)).toBe(0);
  });

  test.each(["gif", "webp"])("an animated %s keeps its frames and timing", async (format) => {
    const timing = { delay: [50, 120, 300], loop: 2 };
    const file = await noise(40, 60, 3, 20).toFormat(format, timing).toBuffer();
    const comment = Buffer.from(`\x21\xfe\x07${MAKER}\0\x3b`, "latin1");
    const { bytes } = await render(saved(Buffer.concat([format === "gif" ? file.subarray(0, -1) : file, comment])));
    expect(bytes.equals(file)).toBe(true);
  });

  test.each(["png", "jpeg", "webp", "gif", "avif"])("a %s that is cut short is refused", async (format) => {
    const file = await noise(200, 200).toFormat(format, { effort: 1 }).toBuffer();
    await expect(render(saved(file.subarray(0, file.length / 2)))).rejects.toThrow(/damaged/);
  });
});

describe("any other file is converted without loss", () => {
  test.each([
    ["a TIFF", () => noise(30, 20).tiff({ compression: "lzw" }).toBuffer()],
    ["a BMP", () => bmp(1, -2, [1, 2, 3, 255, 10, 20, 30, 128])],
    ["a CMYK JPEG", () => noise(30, 20).toColourspace("cmyk").jpeg().toBuffer()],
    ["a rotated PNG", () => noise(30, 20).withMetadata({ orientation: 6 }).png().toBuffer()],
    ["an SVG", () => '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'],
  ])("%s", async (_, make) => {
    const source = saved(await make());
    const { type, bytes } = await render(source);
    expect(type).toBe("image/webp");
    expect(await difference(bytes, (await render(source, "view")).bytes)).toBe(0);
  });

  test("one of too many pixels is shrunk", async () => {
    const { bytes } = await render(saved(await flat(8192, 2100, "red").jpeg().toBuffer()));
    expect(await sharp(bytes).metadata()).toMatchObject({ format: "webp", width: 2048 });
  });
});

describe("colour that is not stated by a profile", () => {
  const p3 = chunkOf("cICP", Buffer.from([12, 13, 0, 1]));
  const gamma = chunkOf("gAMA", words(45_455));
  const primaries = (green) => chunkOf("cHRM", words(31_270, 32_900, 64_000, 33_000, ...green, 15_000, 6000));

  test.each(["thumb", "view", "original"])("reaches the browser in the %s", async (size) => {
    const png = await flat(600, 600, "#c83c28").png().toBuffer();
    for (const chunks of [[p3], [gamma, primaries([21_000, 71_000])]]) {
      expect((await render(saved(withChunks(png, chunks)), size)).bytes.includes(Buffer.concat(chunks))).toBe(true);
    }
  });

  test("is left out of a thumbnail where it only says sRGB", async () => {
    const png = withChunks(await flat(600, 600, "red").png().toBuffer(), [gamma, primaries([30_000, 60_000])]);
    expect((await render(saved(png), "thumb")).type).toBe("image/webp");
  });

  test.skipIf(!hasShared)("of an AVIF goes into its PNG copies (skipped without ../shared)", async () => {
    expect((await render(sourceOf(path.join(shared, "inputs/p3.avif")), "view")).bytes.includes(p3)).toBe(true);
  });
});

describe("drawings and measurements", () => {
  const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 12">${body}</svg>`;

  test("a small SVG is drawn large, with sharp edges", async () => {
    const source = saved(svg('<rect width="24" height="12" fill="red"/><rect width="12" height="12" fill="blue"/>'));
    expect(await probeImage(source.path)).toEqual({ width: 1024, height: 512, frames: 1 });
    const { bytes } = await render(source, "view");
    expect([await pixelAt(bytes, 510, 9), await pixelAt(bytes, 513, 9)]).toEqual([
      [0, 0, 255, 255],
      [255, 0, 0, 255],
    ]);
  });

  test("an SVG may hold a picture of over 10 MB", async () => {
    const picture = (await flat(1700, 1700, "red").png({ compressionLevel: 0 }).toBuffer()).toString("base64");
    const source = saved(svg(`<image width="12" height="12" href="data:image/png;base64,${picture}"/>`));
    expect((await probeImage(source.path)).width).toBe(1024);
    expect(await pixelAt((await render(source, "view")).bytes, 9, 9)).toEqual([255, 0, 0, 255]);
  });

  test("grey in floating point runs to 1", async () => {
    const tags = { 256: 3, 257: 1, 258: 32, 259: 1, 262: 1, 273: 8, 277: 1, 279: 12, 339: 3 };
    const entries = Object.entries(tags).map(([tag, value]) => words((Number(tag) << 16) + 3, 1, value << 16));
    const samples = Buffer.from(new Float32Array([0, 0.4, 1]).buffer).swap32();
    const tiff = Buffer.concat([Buffer.from("MM\0*"), words(20), samples, Buffer.from([0, 9]), ...entries, words(0)]);
    const { bytes } = await render(saved(tiff), "view");
    expect([...(await sharp(bytes).extractChannel(0).raw().toBuffer())]).toEqual([0, 102, 255]);
  });
});

test.skipIf(!hasShared)("every sample image is as its view (skipped without ../shared)", async () => {
  for (const folder of ["formats", "pngsuite"].map((name) => path.join(shared, "data/images", name))) {
    for (const name of readdirSync(folder)) {
      const source = sourceOf(path.join(folder, name));
      const original = await sharp((await render(source)).bytes)
        .autoOrient()
        .flatten()
        .png()
        .toBuffer();
      const view = await sharp((await render(source, "view")).bytes)
        .flatten()
        .png()
        .toBuffer();
      // A view has eight bits to a sample.
      expect(await difference(original, view), name).toBeLessThan(0.5);
    }
  }
});
