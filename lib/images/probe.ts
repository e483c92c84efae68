import { isBmp } from "./bmp.ts";
import { encodeRendition } from "./encode.ts";
import { readHeader, type ImageSize } from "./header.ts";
import { readImageFile } from "./image-file.ts";
import { pngFrames } from "./png-chunks.ts";
import { isSvg } from "./svg.ts";

/** Enough for a BMP's header, and for the chunks before a PNG's pixels. */
const START_LENGTH = 64 * 1024;

/** An image's upright size, from its headers alone. Damage further in shows only when it is rendered. */
export async function probeImage(file: string): Promise<ImageSize> {
  const start = await readImageFile(file, START_LENGTH);
  const input = isBmp(start) ? start : isSvg(start) ? await readImageFile(file) : file;
  const { width, height, frames, format } = await readHeader(input);
  return { width, height, frames: format === "png" ? pngFrames(start) : frames };
}

/** Decodes the whole image as a review would, and fails with the cause if it cannot be shown. */
export async function assertShowable(file: string): Promise<void> {
  const bytes = await readImageFile(file);
  await encodeRendition(bytes, await readHeader(bytes), "view");
}
