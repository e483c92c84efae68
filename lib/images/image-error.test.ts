import { rmSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../contract/limits.ts";
import { animatedPng } from "../testing/animated-png.ts";
import { bmp } from "../testing/bmp.ts";
import { noise, saved } from "../testing/images.ts";
import { scratch } from "../testing/scratch.ts";
import { probeImage } from "./probe.ts";
import { Renditions } from "./renditions.ts";

const render = async (source, size = "view") => (await new Renditions(scratch()).get(source, size)).path;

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
    const png = animatedPng([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    await expectRefusal(render(saved(png.subarray(0, -20))), "image-unreadable", /damaged/);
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
    ["SVG", '<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="20000"/>'],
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
    const png = animatedPng([[1, 2, 3]], { frames: 400_000_000 });
    await expectRefusal(render(saved(png)), "image-too-large", /400,000,000 pixels/);
  });

  test("a file with too many bytes is refused unread", async () => {
    const source = saved("sparse");
    truncateSync(source.path, LIMITS.bytesPerImage + 1);
    await expectRefusal(render(source), "image-too-large", /bytes/);
  });
});
