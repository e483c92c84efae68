import { deflateSync, inflateSync } from "node:zlib";
import { chunkOf, chunksOf, dataOf, SIGNATURE_LENGTH } from "../png-chunks.ts";
import { namelessProfile } from "./profile.ts";

/** Pixels, colour and timing. */
const KEPT = new Set("IHDR PLTE tRNS gAMA cHRM sRGB cICP mDCV cLLI acTL fcTL IDAT fdAT".split(" "));
const LARGEST_PROFILE = 8 * 2 ** 20;
/** A profile must have a name. After its end comes the one method of compression. */
const PROFILE_NAME = Buffer.from("ICC\0\0");

function profileChunk(data: Buffer): Buffer {
  const profile = inflateSync(data.subarray(data.indexOf(0) + 2), { maxOutputLength: LARGEST_PROFILE });
  return chunkOf("iCCP", Buffer.concat([PROFILE_NAME, deflateSync(namelessProfile(profile))]));
}

export function rebuildPng(png: Buffer): Buffer | null {
  const parts = [png.subarray(0, SIGNATURE_LENGTH)];
  for (const { type, chunk } of chunksOf(png)) {
    if (KEPT.has(type)) parts.push(chunk);
    if (type === "iCCP") parts.push(profileChunk(dataOf(chunk)));
    if (type === "IEND") return Buffer.concat([...parts, chunkOf(type, Buffer.alloc(0))]);
  }
  return null;
}
