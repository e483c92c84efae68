import { BMP_HEADER_LENGTH, isBmp } from "./bmp.ts";
import { encodeRendition } from "./encode.ts";
import { readHeader, type ImageSize } from "./header.ts";
import { readImageFile } from "./image-file.ts";

/** An image's upright size, from its headers alone. Damage further in shows only when it is rendered. */
export async function probeImage(file: string): Promise<ImageSize> {
  const start = await readImageFile(file, BMP_HEADER_LENGTH);
  const { width, height, frames } = await readHeader(isBmp(start) ? start : file);
  return { width, height, frames };
}

/** Decodes the whole image as a review would, and fails with the cause if it cannot be shown. */
export async function assertShowable(file: string): Promise<void> {
  const bytes = await readImageFile(file);
  await encodeRendition(bytes, await readHeader(bytes), "view");
}
