// libvips converts colours only by an ICC profile. Browsers also obey a PNG's cICP, gAMA and cHRM chunks and an AVIF's
// nclx box. Handing those on in a PNG keeps both the samples and the look.
import { readAvif } from "./avif.ts";
import type { ImageHeader } from "./header.ts";
import { CHUNK_OVERHEAD, chunkOf, chunksOf, dataOf, SIGNATURE_LENGTH } from "./png-chunks.ts";

const END_OF_IHDR = SIGNATURE_LENGTH + CHUNK_OVERHEAD + 13;
/** Both chunks hold 100,000 times their values. Those this near are how writers say sRGB. */
const SRGB = { gAMA: [45_455], cHRM: [31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6000] };
const TOLERANCE = 1000;
/** The code points of ITU-T H.273 that browsers show as sRGB; 2 is "not stated". */
const SRGB_CODES = { primaries: [1, 2], transfer: [1, 2, 6, 13] };

function codePoints(primaries: number, transfer: number): Buffer[] {
  if (SRGB_CODES.primaries.includes(primaries) && SRGB_CODES.transfer.includes(transfer)) return [];
  return [chunkOf("cICP", Buffer.from([primaries === 2 ? 1 : primaries, transfer === 2 ? 13 : transfer, 0, 1]))];
}

function ofPng(png: Buffer): Buffer[] {
  const found = new Map<string, Buffer>();
  for (const { type, chunk } of chunksOf(png)) {
    if (type === "IDAT") break;
    found.set(type, chunk);
  }
  // Each overrules those after it.
  const codes = found.has("cICP") ? dataOf(found.get("cICP")!) : null;
  if (codes?.length === 4) return codePoints(codes[0]!, codes[1]!);
  if (found.has("sRGB") || !found.has("gAMA")) return [];
  const stated = Object.entries(SRGB).flatMap(([type, usual]) => {
    const chunk = found.get(type);
    if (chunk?.length !== CHUNK_OVERHEAD + 4 * usual.length) return [];
    const isUsual = usual.every((value, index) => Math.abs(dataOf(chunk).readUInt32BE(4 * index) - value) <= TOLERANCE);
    return [{ chunk, isUsual }];
  });
  return stated.every(({ isUsual }) => isUsual) ? [] : stated.map(({ chunk }) => chunk);
}

function ofAvif(avif: Buffer): Buffer[] {
  const boxes = readAvif(avif).primary.properties.map(({ box }) => box);
  const nclx = boxes.find(({ type, data }) => type === "colr" && data.toString("latin1", 0, 4) === "nclx")?.data;
  return nclx ? codePoints(nclx.readUInt16BE(4), nclx.readUInt16BE(6)) : [];
}

/** The chunks that a PNG copy of this image needs to look the same: none for one in sRGB, or with a profile. */
export function colourChunks(bytes: Buffer, { format, profile }: ImageHeader): Buffer[] {
  if (profile) return [];
  return format === "png" ? ofPng(bytes) : format === "heif" ? ofAvif(bytes) : [];
}

export function withChunks(png: Buffer, chunks: Buffer[]): Buffer {
  return chunks.length === 0
    ? png
    : Buffer.concat([png.subarray(0, END_OF_IHDR), ...chunks, png.subarray(END_OF_IHDR)]);
}
