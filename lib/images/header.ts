import sharp from "sharp";
import { LIMITS } from "../contract/limits.ts";
import { bmpSize, isBmp } from "./bmp.ts";
import { decoding, imageTooLarge, unreadableImage } from "./image-error.ts";
import { LEAST_SVG_SIDE, mayHoldLongText } from "./svg.ts";

// libvips caches by file name: it would answer for a file that has changed since, and keep it open.
sharp.cache(false);

/** The upright size; of one frame, for an animation. */
export interface ImageSize {
  width: number;
  height: number;
  frames: number;
}

export interface ImageHeader extends ImageSize {
  format: string;
  space?: string;
  depth?: string;
  /** EXIF's, from 1 to 8. */
  orientation?: number;
  profile?: Buffer;
}

/** In other formats, TIFF above all, further pages are not frames. */
const ANIMATED_FORMATS = new Set(["gif", "webp"]);
const UNKNOWN_FORMAT = "it is damaged, or not a PNG, JPEG, WebP, GIF, AVIF, TIFF, BMP or SVG file";

/** Reads the header of an image's bytes, or of a file that is no BMP or SVG, and holds it to the pixel limit. */
export async function readHeader(input: Buffer | string): Promise<ImageHeader> {
  const header = await decoding(() => parseHeader(input), UNKNOWN_FORMAT);
  if (header.width < 1 || header.height < 1) throw unreadableImage("it has no pixels");
  assertWithinPixelLimit(header);
  return header;
}

export function assertWithinPixelLimit({ width, height, frames }: ImageSize): void {
  const pixels = width * height * frames;
  if (pixels > LIMITS.pixelsPerImage) throw imageTooLarge(pixels, LIMITS.pixelsPerImage, "pixels");
}

async function parseHeader(input: Buffer | string): Promise<ImageHeader> {
  if (typeof input !== "string" && isBmp(input)) return { ...bmpSize(input), frames: 1, format: "bmp" };
  const unlimited = typeof input !== "string" && mayHoldLongText(input);
  const metadata = await sharp(input, { limitInputPixels: false, failOn: "error", unlimited }).metadata();
  if (metadata.compression === "hevc") throw unreadableImage("HEIC is not supported; save it as PNG or JPEG");
  const frames = ANIMATED_FORMATS.has(metadata.format) ? (metadata.pages ?? 1) : 1;
  // sharp cannot turn an animation, so those are shown as stored.
  const { width, height } = frames > 1 ? metadata : metadata.autoOrient;
  const { format, space, depth, orientation, icc: profile } = metadata;
  const scale = format === "svg" ? Math.max(1, LEAST_SVG_SIDE / Math.max(width, height)) : 1;
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  return { ...size, frames, format, space, depth, orientation, profile };
}
