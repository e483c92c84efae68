import sharp, { type Sharp } from "sharp";
import { LIMITS } from "../contract/limits.ts";
import { decodeBmp } from "./bmp.ts";
import { isGifCutShort } from "./gif.ts";
import type { ImageHeader } from "./header.ts";
import { unreadableImage } from "./image-error.ts";
import { mayHoldLongText } from "./svg.ts";

/**
 * An upright pipeline over `header.frames` frames, shrunk to fit a square of `side` pixels. sharp converts its output
 * to 8-bit sRGB and drops all metadata. It is given bytes and no path, so an SVG has no folder to read other files from.
 */
export async function decodeImage(bytes: Buffer, header: ImageHeader, side: number): Promise<Sharp> {
  if (header.format === "gif" && isGifCutShort(bytes)) throw unreadableImage("it is damaged or cut short");
  const image =
    header.format === "bmp"
      ? await decodeBmp(bytes)
      : sharp(bytes, {
          pages: header.frames,
          autoOrient: header.frames === 1,
          limitInputPixels: LIMITS.pixelsPerImage,
          // The default also refuses harmless oddities, such as a scanner's own TIFF tags.
          failOn: "error",
          unlimited: mayHoldLongText(bytes),
        });
  if (await isGreyUpToOne(image, header)) image.linear(255, 0);
  if (header.format === "svg")
    return image.resize(Math.min(side, header.width), Math.min(side, header.height), { fit: "inside" });
  if (fitsIn(header, side)) return image;
  // The decoders' fast shrinking can add moiré that the original does not have.
  return image.resize(side, side, { fit: "inside", fastShrinkOnLoad: false });
}

/** Floating-point samples usually run to 1. libvips knows that of colour, but reads grey as running to 255. */
async function isGreyUpToOne(image: Sharp, { space, depth }: ImageHeader): Promise<boolean> {
  return space === "b-w" && (depth === "float" || depth === "double") && (await image.stats()).channels[0]!.max <= 1;
}

export function fitsIn({ width, height }: ImageHeader, side: number): boolean {
  return Math.max(width, height) <= side;
}
