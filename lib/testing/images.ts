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

/** A BMP with bit fields. By default `pixels` are blue, green, red and alpha. */
export function bmp(width, height, pixels, depth = 32, masks = [0xff0000, 0xff00, 0xff, 0xff000000]) {
  const header = Buffer.alloc(122);
  header.write("BM");
  header.writeUInt32LE(header.length + pixels.length, 2);
  header.writeUInt32LE(header.length, 10);
  header.writeUInt32LE(108, 14);
  header.writeInt32LE(width, 18);
  header.writeInt32LE(height, 22);
  header.writeUInt16LE(1, 26);
  header.writeUInt16LE(depth, 28);
  header.writeUInt32LE(3, 30);
  masks.forEach((mask, index) => header.writeUInt32LE(mask, 54 + 4 * index));
  return Buffer.concat([header, Buffer.from(pixels)]);
}
