import { SIDES, type RenditionSize } from "../contract/renditions.ts";
import { colourChunks, withChunks } from "./colour-chunks.ts";
import { decodeImage, fitsIn } from "./decode.ts";
import { assertWithinPixelLimit, type ImageHeader } from "./header.ts";
import { decoding, unreadableImage } from "./image-error.ts";
import { isFitForBrowsers, ownPixels, type Encoded } from "./own-pixels/own-pixels.ts";
import { pngFrames } from "./png-chunks.ts";

const WEBP_MAX_SIDE = 16_383;
/** In lossless mode, quality is only a measure of effort. */
const QUICK_LOSSLESS_WEBP = { lossless: true, effort: 0, quality: 1 };
const COMPACT_LOSSLESS_WEBP = { lossless: true, effort: 1, quality: 20 };
const THUMB_WEBP = { quality: 90, smartSubsample: true, effort: 2 };
/** Formats whose file size tells how well the pixels would deflate. */
const LOSSLESS_FORMATS = new Set(["png", "gif", "svg"]);

/** An image at a size. Only a thumbnail that had to shrink is lossy. */
export function encodeRendition(bytes: Buffer, header: ImageHeader, size: RenditionSize): Promise<Encoded> {
  return decoding(async () => {
    const image = await decodeImage(bytes, header, SIDES[size]);
    // libvips cannot write an animated PNG anew.
    const pngAnimation = header.format === "png" && size !== "thumb" ? pngFrames(bytes) : 1;
    if (pngAnimation > 1) assertWithinPixelLimit({ ...header, frames: pngAnimation });
    const own =
      (pngAnimation > 1 || (size === "original" && isFitForBrowsers(bytes, header))) && ownPixels(bytes, header);
    if (own) {
      // A browser would draw half of a damaged file without a word.
      await (await decodeImage(own.data, header, SIDES.thumb)).raw().toBuffer();
      return own;
    }
    if (pngAnimation > 1) throw unreadableImage("it is damaged or cut short");

    const colour = colourChunks(bytes, header);
    if (colour.length === 0 && size === "original") {
      return { data: await image.webp(COMPACT_LOSSLESS_WEBP).toBuffer(), encoding: "webp" };
    }
    if (colour.length === 0 && size === "thumb" && !fitsIn(header, SIDES.thumb)) {
      return { data: await image.webp(THUMB_WEBP).toBuffer(), encoding: "webp" };
    }
    if (header.frames === 1) {
      const png = await image.png({ compressionLevel: isWorthDeflating(bytes, header, size) ? 1 : 0 }).toBuffer();
      return { data: withChunks(png, colour), encoding: "png" };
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
