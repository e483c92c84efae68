import type { ImageHeader } from "../header.ts";
import { namelessProfile } from "./profile.ts";

const [END, SCAN, JFIF, EXIF, PROFILE, ADOBE, COMMENT] = [0xd9, 0xda, 0xe0, 0xe1, 0xe2, 0xee, 0xfe];
/** The three kinds of frame that browsers decode, Huffman and quantisation tables, the restart interval, and scans. */
const KEPT = new Set([0xc0, 0xc1, 0xc2, 0xc4, 0xdb, 0xdd, SCAN]);
/** These two tell a decoder whether the samples are RGB or YCbCr. */
const PLAIN_JFIF = Buffer.from("JFIF\0\x01\x01\0\0\x01\0\x01\0\0", "latin1");
const ADOBE_LENGTH = 12;
const PROFILE_PER_SEGMENT = 65_000;

function segment(marker: number, data: Buffer): Buffer {
  const head = Buffer.from([0xff, marker, 0, 0]);
  head.writeUInt16BE(data.length + 2, 2);
  return Buffer.concat([head, data]);
}

/** EXIF with a single entry. */
function orientationSegment(orientation: number): Buffer {
  const before = Buffer.from("Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", "latin1");
  return segment(EXIF, Buffer.concat([before, Buffer.from([orientation]), Buffer.alloc(6)]));
}

function profileSegments(profile: Buffer): Buffer[] {
  const count = Math.ceil(profile.length / PROFILE_PER_SEGMENT);
  return Array.from({ length: count }, (_, index) => {
    const part = profile.subarray(index * PROFILE_PER_SEGMENT, (index + 1) * PROFILE_PER_SEGMENT);
    return segment(PROFILE, Buffer.concat([Buffer.from("ICC_PROFILE\0"), Buffer.from([index + 1, count]), part]));
  });
}

/** Within a scan, 0xff is followed by a zero or by a restart marker. */
function endOfScan(jpeg: Buffer, start: number): number {
  for (let at = jpeg.indexOf(0xff, start); at >= 0; at = jpeg.indexOf(0xff, at + 2)) {
    const next = jpeg.readUInt8(at + 1);
    if (next !== 0 && (next < 0xd0 || next > 0xd7)) return at;
  }
  return jpeg.length;
}

export function rebuildJpeg(jpeg: Buffer, { orientation = 1, profile }: ImageHeader): Buffer | null {
  const lead: Buffer[] = [];
  const parts: Buffer[] = [];
  for (let start = 2; jpeg[start] === 0xff;) {
    while (jpeg[start + 1] === 0xff) start++;
    const marker = jpeg.readUInt8(start + 1);
    if (marker === END) {
      if (orientation !== 1) lead.push(orientationSegment(orientation));
      if (profile) lead.push(...profileSegments(namelessProfile(profile)));
      return Buffer.concat([jpeg.subarray(0, 2), ...lead, ...parts, jpeg.subarray(start, start + 2)]);
    }
    const data = jpeg.subarray(start + 4, start + 2 + jpeg.readUInt16BE(start + 2));
    const end = marker === SCAN ? endOfScan(jpeg, start + 4 + data.length) : start + 4 + data.length;
    const name = data.toString("latin1", 0, 5);
    if (KEPT.has(marker)) parts.push(jpeg.subarray(start, end));
    else if (marker === JFIF && name === "JFIF\0") lead[0] = segment(JFIF, PLAIN_JFIF);
    else if (marker === ADOBE && name === "Adobe") parts.push(segment(ADOBE, data.subarray(0, ADOBE_LENGTH)));
    else if (marker < JFIF || marker > COMMENT) return null;
    start = end;
  }
  return null;
}
