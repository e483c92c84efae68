import { decodeImage } from "./decode.ts";
import { readHeader } from "./header.ts";
import { decoding } from "./image-error.ts";

const PLAIN_FORMATS = ["png", "jpeg", "webp"];

/**
 * An image as bytes that Pillow's `open(…).convert("RGB")` reads as reviewers saw it. That is the file itself where it
 * is an upright 8-bit PNG, JPEG or WebP, and otherwise a PNG of its first frame, with every pixel.
 */
export async function forTraining(bytes: Buffer): Promise<Buffer> {
  const header = await readHeader(bytes);
  const { format, orientation = 1, depth, space, width, height } = header;
  if (PLAIN_FORMATS.includes(format) && orientation === 1 && depth === "uchar" && space !== "cmyk") return bytes;
  return decoding(async () =>
    (await decodeImage(bytes, { ...header, frames: 1 }, Math.max(width, height))).png().toBuffer(),
  );
}
