import sharp, { type Sharp } from "sharp";

/** The length of OS/2's info header, the only one with 16-bit sizes. */
const CORE_HEADER_LENGTH = 12;
/** Info headers of at least this length have a mask for alpha. */
const ALPHA_HEADER_LENGTH = 56;
const BIT_FIELDS = 3;
const MASKS_555 = [0x7c00, 0x03e0, 0x001f];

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
  channelMasks(bytes).forEach((mask, channel) => stretch(data, channel, mask));
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}

/** Where a 16-bit BMP keeps red, green, blue and perhaps alpha. Other depths have whole bytes, and need none. */
function channelMasks(bytes: Buffer): number[] {
  const headerLength = bytes.readUInt32LE(14);
  if (headerLength === CORE_HEADER_LENGTH || bytes.readUInt16LE(28) !== 16) return [];
  if (bytes.readUInt32LE(30) !== BIT_FIELDS) return MASKS_555;
  const offsets = headerLength >= ALPHA_HEADER_LENGTH ? [54, 58, 62, 66] : [54, 58, 62];
  return offsets.map((offset) => bytes.readUInt32LE(offset));
}

/** The decoder pads a short channel with zero bits, which would show 565's white as a greenish 248, 252, 248. */
function stretch(rgba: Uint8ClampedArray, channel: number, mask: number): void {
  const bits = mask.toString(2).replaceAll("0", "").length;
  if (bits === 0 || bits >= 8) return;
  const gain = 255 / (256 - 2 ** (8 - bits));
  for (let index = channel; index < rgba.length; index += 4) rgba[index] = rgba[index]! * gain;
}
