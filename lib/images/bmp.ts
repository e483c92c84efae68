import sharp, { type Sharp } from "sharp";

/** Enough of a BMP file to hold its size. */
export const BMP_HEADER_LENGTH = 26;
/** The length of OS/2's info header, the only one with 16-bit sizes. */
const CORE_HEADER_LENGTH = 12;

export function isBmp(bytes: Buffer): boolean {
  return bytes.toString("latin1", 0, 2) === "BM";
}

/** The decoder allocates before it reports a size, so the limit needs the header read first. */
export function bmpSize(bytes: Buffer): { width: number; height: number } {
  if (bytes.readUInt32LE(14) === CORE_HEADER_LENGTH) {
    return { width: bytes.readUInt16LE(18), height: bytes.readUInt16LE(20) };
  }
  // A negative height means that the rows run top down.
  return { width: bytes.readInt32LE(18), height: Math.abs(bytes.readInt32LE(22)) };
}

export async function decodeBmp(bytes: Buffer): Promise<Sharp> {
  // Loading the decoder compiles WebAssembly, which most batches never need.
  const { decode } = await import("@cwasm/nsbmp");
  const { data, width, height } = decode(bytes);
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}
