import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { animatedPng } from "../../testing/animated-png.ts";
import { bmp } from "../../testing/bmp.ts";
import { writeNewImage } from "../../testing/evidence.ts";
import { noise } from "../../testing/images.ts";
import { scratch } from "../../testing/scratch.ts";
import { Batch } from "../batch/batch.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { initVerdict } from "./init-verdict.ts";
import { stagedBatches } from "./staged-batches.ts";
import { beginWithoutJudge } from "./without-judge.ts";

const FORMATS = {
  "a.png": () => noise(96, 96).png().toBuffer(),
  "interlaced.png": () => noise(96, 96).png({ progressive: true }).toBuffer(),
  "animated.png": () => animatedPng(Array.from({ length: 8 }, (_, n) => [n * 30, 0, 0])),
  "a.jpg": () => noise(96, 96).jpeg().toBuffer(),
  "progressive.jpg": () => noise(96, 96).jpeg({ progressive: true }).toBuffer(),
  "a.webp": () => noise(96, 96).webp().toBuffer(),
  "animated.webp": () => noise(32, 128, 3, 32).webp().toBuffer(),
  "a.gif": () => noise(96, 96).gif().toBuffer(),
  "animated.gif": () => noise(32, 128, 3, 32).gif().toBuffer(),
  "a.avif": () => noise(96, 96).avif({ effort: 0 }).toBuffer(),
  "a.tif": () => noise(96, 96).tiff().toBuffer(),
  "a.bmp": () => bmp(32, 32, Buffer.alloc(32 * 32 * 4, 9)),
  "a.svg": () => Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${"<g/>".repeat(99)}</svg>`),
};

function folderWith(files) {
  const root = scratch();
  writeNewImage(root, "x.bmp", 1);
  writeNewImage(root, "y.bmp", 2);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(path.join(root, name), bytes);
  const workDir = path.join(root, "artwright");
  return {
    root,
    workDir,
    begin: () => beginWithoutJudge(workDir, { hashes: new FileHashes() }),
    items: async () => (await Batch.open(workDir)).items.map(({ file }) => file).sort(),
  };
}

const cut = (bytes, share) => bytes.subarray(0, Math.floor(bytes.length * share));
const damaged = (name) => expect.stringMatching(`^${name} is left out: .*damaged`);

test.each(Object.keys(FORMATS))("%s takes part whole, and not when it is cut short", async (name) => {
  const whole = await FORMATS[name]();
  const [half, most] = [`half-${name}`, `most-${name}`];
  const { begin, items } = folderWith({ [name]: whole, [half]: cut(whole, 0.5), [most]: cut(whole, 0.9) });
  expect(await begin()).toEqual({ images: 3, warnings: [damaged(half), damaged(most)] });
  expect(await items()).toEqual([name, "x.bmp", "y.bmp"]);
});

test("a damaged image that verdict.json lists stops counting", async () => {
  const { root, workDir, begin, items } = folderWith({ "half.png": cut(await FORMATS["a.png"](), 0.5) });
  await initVerdict(workDir, [root], {});
  expect(await begin()).toEqual({ images: 2, warnings: [damaged("half.png")] });
  expect(await items()).toEqual(["x.bmp", "y.bmp"]);
});

test("an upload of bare images leaves a damaged one out, and is refused if too few remain", async () => {
  const half = cut(await FORMATS["a.png"](), 0.5);
  const { root, begin, items } = folderWith({ "half.png": half });
  await stagedBatches(root);
  expect(await items()).toEqual(["x.bmp", "y.bmp"]);
  expect((await begin()).warnings).toEqual([damaged("half.png")]);
  await expect(stagedBatches(folderWith({ "y.bmp": half }).root)).rejects.toThrow(/y\.bmp is left out: .*damaged/);
});
