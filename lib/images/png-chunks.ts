import { crc32 } from "node:zlib";

export const SIGNATURE_LENGTH = 8;
/** A chunk's length, type and checksum. */
export const CHUNK_OVERHEAD = 12;
const START_OF_DATA = 8;

/** Each chunk whole, with its length and checksum, up to the end of the file or the first that is cut short. */
export function* chunksOf(png: Buffer): Generator<{ type: string; chunk: Buffer }> {
  for (let start = SIGNATURE_LENGTH; start + CHUNK_OVERHEAD <= png.length;) {
    const end = start + CHUNK_OVERHEAD + png.readUInt32BE(start);
    if (end > png.length) return;
    yield { type: png.toString("latin1", start + 4, start + START_OF_DATA), chunk: png.subarray(start, end) };
    start = end;
  }
}

export function dataOf(chunk: Buffer): Buffer {
  return chunk.subarray(START_OF_DATA, -4);
}

export function chunkOf(type: string, data: Buffer): Buffer {
  const chunk = Buffer.alloc(CHUNK_OVERHEAD + data.length);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4, "latin1");
  data.copy(chunk, START_OF_DATA);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** libvips reads only the first frame of an animated PNG, and does not count the rest. */
export function pngFrames(png: Buffer): number {
  for (const { type, chunk } of chunksOf(png)) {
    if (type === "IDAT") break;
    if (type === "acTL" && chunk.length === CHUNK_OVERHEAD + 8) return dataOf(chunk).readUInt32BE();
  }
  return 1;
}
