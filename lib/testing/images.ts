import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import sharp from "sharp";
import { scratch } from "./scratch.ts";

export function sourceOf(file) {
  return { path: file, sha256: createHash("sha256").update(readFileSync(file)).digest("hex") };
}

/** Saves bytes under a name that no blind message may repeat. */
export function saved(bytes) {
  const file = path.join(scratch(), "secret-name.img");
  writeFileSync(file, bytes);
  return sourceOf(file);
}

export function flat(width, height, background) {
  return sharp({ create: { width, height, channels: 4, background } });
}

/** Repeatable noise, which no lossy encoding survives. */
export function noise(width, height, channels = 3, pageHeight = undefined) {
  const data = createHash("shake256", { outputLength: width * height * channels }).digest();
  return sharp(data, { raw: { width, height, channels, pageHeight } });
}

export function rgba(input) {
  return sharp(input).toColourspace("srgb").ensureAlpha().raw().toBuffer();
}

export async function pixelAt(input, left, top) {
  return [...(await sharp(input).extract({ left, top, width: 1, height: 1 }).raw().toBuffer())];
}

/** The mean difference between two images' samples, out of 255. */
export async function difference(first, second) {
  const [a, b] = await Promise.all([rgba(first), rgba(second)]);
  if (a.length !== b.length) return Infinity;
  return a.reduce((sum, sample, index) => sum + Math.abs(sample - b[index]), 0) / a.length;
}
