// libvips reads only the first frame of an animated PNG. Browsers play them all, so its own chunks are handed on.
import { unreadableImage } from "./image-error.ts";
import { CHUNK_OVERHEAD, chunksOf, SIGNATURE_LENGTH, START_OF_DATA } from "./png-chunks.ts";

/** Pixels, colour and timing. The rest is metadata, which could tell a reviewer where the image came from. */
const SHOWN_CHUNKS = new Set("IHDR PLTE tRNS gAMA cHRM sRGB iCCP cICP acTL fcTL IDAT fdAT IEND".split(" "));

export function pngFrames(png: Buffer): number {
  for (const { type, chunk } of chunksOf(png)) {
    if (type === "IDAT") break;
    if (type === "acTL" && chunk.length === CHUNK_OVERHEAD + 8) return chunk.readUInt32BE(START_OF_DATA);
  }
  return 1;
}

export function withoutMetadata(png: Buffer): Buffer {
  const copy = Buffer.allocUnsafe(png.length);
  let length = png.copy(copy, 0, 0, SIGNATURE_LENGTH);
  for (const { type, chunk } of chunksOf(png)) {
    if (SHOWN_CHUNKS.has(type)) length += chunk.copy(copy, length);
    if (type === "IEND") return copy.subarray(0, length);
  }
  throw unreadableImage("it is damaged or cut short");
}
