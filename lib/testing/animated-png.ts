import { crc32, deflateSync } from "node:zlib";

function words(...values) {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, index) => bytes.writeUInt32BE(value, 4 * index));
  return bytes;
}

function chunk(type, ...data) {
  const body = Buffer.concat([type, ...data].map((part) => Buffer.from(part)));
  return Buffer.concat([words(body.length - 4), body, words(crc32(body))]);
}

/** One pixel that takes each RGB colour in turn, for 200 ms. `frames` is the number that its header claims. */
export function animatedPng(colours, { comment = "", frames = colours.length } = {}) {
  let sequence = 0;
  const timing = (200 << 16) | 1000;
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", words(1, 1), [8, 2, 0, 0, 0]),
    chunk("acTL", words(frames, 0)),
    ...(comment ? [chunk("tEXt", `Comment\0${comment}`)] : []),
    ...colours.flatMap((colour, index) => {
      const control = chunk("fcTL", words(sequence++, 1, 1, 0, 0, timing), [0, 0]);
      const pixels = deflateSync(Buffer.from([0, ...colour]));
      return [control, index === 0 ? chunk("IDAT", pixels) : chunk("fdAT", words(sequence++), pixels)];
    }),
    chunk("IEND"),
  ]);
}
