import { SIDES, type RenditionSize } from "../contract/renditions.ts";
import { pngFrames, withoutMetadata } from "./animated-png.ts";
import { decodeImage, fitsIn } from "./decode.ts";
import { assertWithinPixelLimit, type ImageHeader } from "./header.ts";
import { decoding } from "./image-error.ts";
import { gammaChunks, withChunks } from "./png-gamma.ts";

export const ENCODINGS = ["png", "webp", "gif"] as const;

export type Encoding = (typeof ENCODINGS)[number];

const WEBP_MAX_SIDE = 16_383;
/** In lossless mode, quality is only a measure of effort. */
const QUICK_LOSSLESS_WEBP = { lossless: true, effort: 0, quality: 1 };
const THUMB_WEBP = { quality: 90, smartSubsample: true, effort: 2 };
/** Formats whose file size tells how well the pixels would deflate. */
const LOSSLESS_FORMATS = new Set(["png", "gif", "svg"]);

/** Re-encodes an image at a size. Only a thumbnail that had to shrink is lossy. */
export function encodeRendition(
  bytes: Buffer,
  header: ImageHeader,
  size: RenditionSize,
): Promise<{ data: Buffer; encoding: Encoding }> {
  return decoding(async () => {
    const image = await decodeImage(bytes, header, SIDES[size]);
    const frames = header.format === "png" && size !== "thumb" ? pngFrames(bytes) : 1;
    if (frames > 1) {
      assertWithinPixelLimit({ ...header, frames });
      // Decoding the first frame shows that it is an image at all.
      await image.raw().toBuffer();
      return { data: withoutMetadata(bytes), encoding: "png" };
    }
    const gamma = header.format === "png" ? gammaChunks(bytes) : [];
    if (size === "thumb" && !fitsIn(header, SIDES.thumb) && gamma.length === 0) {
      return { data: await image.webp(THUMB_WEBP).toBuffer(), encoding: "webp" };
    }
    if (header.frames === 1) {
      const png = await image.png({ compressionLevel: isWorthDeflating(bytes, header, size) ? 1 : 0 }).toBuffer();
      return { data: withChunks(png, gamma), encoding: "png" };
    }
    if (size === "full" && !fitsIn(header, WEBP_MAX_SIDE)) {
      // Only a GIF can be this long, and its palette is reused.
      return { data: await image.gif({ dither: 0 }).toBuffer(), encoding: "gif" };
    }
    return { data: await image.webp(QUICK_LOSSLESS_WEBP).toBuffer(), encoding: "webp" };
  });
}

/**
 * Deflating a photograph saves about a fifth of its bytes, at five times the encoding time and over twice the browser's
 * decoding time; lossless WebP is slower still. So a view is stored plain unless it is flat artwork, which shrinks a lot.
 */
function isWorthDeflating(bytes: Buffer, header: ImageHeader, size: RenditionSize): boolean {
  const isView = size === "preview" || size === "view" || (size === "full" && fitsIn(header, SIDES.view));
  const isFlat = LOSSLESS_FORMATS.has(header.format) && bytes.length < header.width * header.height;
  return !isView || isFlat;
}
