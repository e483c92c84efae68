import sharp, { type Sharp } from "sharp";
import type { Damage } from "../contract/damages.ts";
import { Dice } from "../triage/certainty/dice.ts";
import { decodeImage } from "./decode.ts";
import { readHeader } from "./header.ts";
import { decoding } from "./image-error.ts";
import { readImageFile } from "./image-file.ts";

/** Damage is sized for a picture of this side, so that it still shows once a large image is shrunk for a judge. */
const SEEN_AT = 1024;
const BLUR_SIGMA = 5;
const LEAST_BLUR_SIGMA = 2;
const NOISE_SIGMA = 32;
/** A prime, so that the noise does not repeat from row to row. */
const NOISE_SAMPLES = 262_147;
const JPEG_QUALITY = 4;

export type Encoding = "png" | "jpeg" | "webp";

interface Pixels {
  data: Buffer;
  width: number;
  height: number;
  /** How many of its pixels make one of a picture at `SEEN_AT`. */
  scale: number;
}

function imageOf({ data, width, height }: Pixels): Sharp {
  return sharp(data, { raw: { width, height, channels: 3 }, limitInputPixels: false });
}

function noisy(pixels: Pixels): Sharp {
  const dice = new Dice(1);
  const noise = Float32Array.from({ length: NOISE_SAMPLES }, () => NOISE_SIGMA * dice.normal());
  const { width, scale } = pixels;
  const grain = Math.ceil(scale);
  const samples = new Uint8ClampedArray(pixels.data);
  for (let at = 0; at < samples.length; at++) {
    const pixel = Math.floor(at / 3);
    const speck = Math.floor(pixel / width / grain) * width + Math.floor((pixel % width) / grain);
    samples[at]! += noise[(3 * speck + (at % 3)) % NOISE_SAMPLES]!;
  }
  return imageOf({ ...pixels, data: Buffer.from(samples.buffer) });
}

async function blocky(pixels: Pixels): Promise<Sharp> {
  const small = imageOf(pixels).resize(SEEN_AT, SEEN_AT, { fit: "inside", withoutEnlargement: true });
  const jpeg = await small.jpeg({ quality: JPEG_QUALITY }).toBuffer();
  return sharp(jpeg).resize(pixels.width, pixels.height, { fit: "fill", kernel: "nearest" });
}

const SPOIL: Record<Damage, (pixels: Pixels) => Sharp | Promise<Sharp>> = {
  blur: (pixels) => imageOf(pixels).blur(Math.min(1000, Math.max(LEAST_BLUR_SIGMA, BLUR_SIGMA * pixels.scale))),
  noise: noisy,
  jpeg: blocky,
};

/**
 * A spoilt copy of the same upright size, on white, and the same each time. `change` is the mean difference of its
 * samples from the original's, out of 255.
 */
export async function degrade(
  file: string,
  damage: Damage,
  encoding: Encoding = "png",
): Promise<{ data: Buffer; change: number }> {
  const bytes = await readImageFile(file);
  const firstFrame = { ...(await readHeader(bytes)), frames: 1 };
  return decoding(async () => {
    const upright = await decodeImage(bytes, firstFrame, Infinity);
    const flat = upright.flatten({ background: "#ffffff" }).toColourspace("srgb");
    const { data, info } = await flat.raw().toBuffer({ resolveWithObject: true });
    const { width, height } = info;
    const pixels = { data, width, height, scale: Math.max(width, height) / SEEN_AT };
    const spoilt = await (await SPOIL[damage](pixels)).raw().toBuffer();
    const change = spoilt.reduce((sum, sample, at) => sum + Math.abs(sample - data[at]!), 0) / data.length;
    const quality = encoding === "png" ? {} : { quality: 95 };
    return {
      data: await imageOf({ ...pixels, data: spoilt })
        .toFormat(encoding, quality)
        .toBuffer(),
      change,
    };
  });
}
