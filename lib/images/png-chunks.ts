export const SIGNATURE_LENGTH = 8;
/** A chunk's length, type and checksum. */
export const CHUNK_OVERHEAD = 12;
export const START_OF_DATA = 8;

/** Each chunk whole, with its length and checksum, up to the end of the file or the first that is cut short. */
export function* chunksOf(png: Buffer): Generator<{ type: string; chunk: Buffer }> {
  for (let start = SIGNATURE_LENGTH; start + CHUNK_OVERHEAD <= png.length;) {
    const end = start + CHUNK_OVERHEAD + png.readUInt32BE(start);
    if (end > png.length) return;
    yield { type: png.toString("latin1", start + 4, start + START_OF_DATA), chunk: png.subarray(start, end) };
    start = end;
  }
}
