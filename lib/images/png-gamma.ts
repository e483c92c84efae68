// libvips ignores a PNG's gAMA and cHRM chunks, and browsers obey them. Handing them on keeps both the samples and the look.
import { CHUNK_OVERHEAD, chunksOf, SIGNATURE_LENGTH, START_OF_DATA } from "./png-chunks.ts";

const END_OF_IHDR = SIGNATURE_LENGTH + CHUNK_OVERHEAD + 13;
const GAMMA_LENGTH = CHUNK_OVERHEAD + 4;
const CHROMATICITIES_LENGTH = CHUNK_OVERHEAD + 32;
/** gAMA holds 100,000 times the exponent. Values this near to 1/2.2 are how writers say sRGB. */
const SRGB_GAMMA = 45_455;
const SRGB_GAMMA_TOLERANCE = 1000;

/** The chunks that a copy of this PNG needs to look the same: none, unless it declares a gamma other than sRGB's. */
export function gammaChunks(png: Buffer): Buffer[] {
  let gamma: Buffer | undefined;
  let chromaticities: Buffer | undefined;
  for (const { type, chunk } of chunksOf(png)) {
    if (type === "IDAT") break;
    // Either of these overrules gAMA.
    if (type === "iCCP" || type === "sRGB") return [];
    if (type === "gAMA" && chunk.length === GAMMA_LENGTH) gamma = chunk;
    if (type === "cHRM" && chunk.length === CHROMATICITIES_LENGTH) chromaticities = chunk;
  }
  if (!gamma || Math.abs(gamma.readUInt32BE(START_OF_DATA) - SRGB_GAMMA) <= SRGB_GAMMA_TOLERANCE) return [];
  return chromaticities ? [gamma, chromaticities] : [gamma];
}

export function withChunks(png: Buffer, chunks: Buffer[]): Buffer {
  return chunks.length === 0
    ? png
    : Buffer.concat([png.subarray(0, END_OF_IHDR), ...chunks, png.subarray(END_OF_IHDR)]);
}
