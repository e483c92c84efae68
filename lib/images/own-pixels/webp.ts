import { namelessProfile } from "./profile.ts";

const KEPT = new Set(["ANIM", "ALPH", "VP8 ", "VP8L"]);
/** Of the flags in VP8X: a profile, alpha and animation. The others announce EXIF and XMP. */
const KEPT_FLAGS = 0b0011_0010;
const FRAME_HEADER_LENGTH = 16;

function chunk(type: string, ...parts: Buffer[]): Buffer {
  const data = Buffer.concat(parts);
  const head = Buffer.alloc(8, type, "latin1");
  head.writeUInt32LE(data.length, 4);
  return Buffer.concat([head, data, Buffer.alloc(data.length % 2)]);
}

function keptChunks(chunks: Buffer, isInFrame: boolean): Buffer {
  const kept: Buffer[] = [];
  for (let start = 0; start + 8 <= chunks.length;) {
    const [type, length] = [chunks.toString("latin1", start, start + 4), chunks.readUInt32LE(start + 4)];
    const data = chunks.subarray(start + 8, start + 8 + length);
    if (data.length < length) throw new RangeError("a chunk is cut short");
    start += 8 + length + (length % 2);
    if (KEPT.has(type)) kept.push(chunk(type, data));
    if (isInFrame) continue;
    if (type === "VP8X") kept.push(chunk(type, Buffer.from([data.readUInt8() & KEPT_FLAGS]), data.subarray(1, 10)));
    if (type === "ICCP") kept.push(chunk(type, namelessProfile(data)));
    if (type === "ANMF") {
      kept.push(
        chunk(type, data.subarray(0, FRAME_HEADER_LENGTH), keptChunks(data.subarray(FRAME_HEADER_LENGTH), true)),
      );
    }
  }
  return Buffer.concat(kept);
}

export function rebuildWebp(webp: Buffer): Buffer {
  return chunk("RIFF", Buffer.from("WEBP"), keptChunks(webp.subarray(12, 8 + webp.readUInt32LE(4)), false));
}
