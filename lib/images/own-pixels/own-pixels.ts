// A file's own compressed pixels, in a new file of allowed parts. What is not listed is left out, since anything
// else could tell a reviewer where the image came from.
import { SIDES, type Encoding } from "../../contract/renditions.ts";
import { fitsIn } from "../decode.ts";
import type { ImageHeader } from "../header.ts";
import { rebuildAvif } from "./avif.ts";
import { rebuildGif } from "./gif.ts";
import { rebuildJpeg } from "./jpeg.ts";
import { rebuildPng } from "./png.ts";
import { rebuildWebp } from "./webp.ts";

export interface Encoded {
  data: Buffer;
  encoding: Encoding;
}

const FORMATS: Record<string, [Encoding, (bytes: Buffer, header: ImageHeader) => Buffer | null]> = {
  png: ["png", rebuildPng],
  jpeg: ["jpeg", rebuildJpeg],
  webp: ["webp", rebuildWebp],
  gif: ["gif", rebuildGif],
  heif: ["avif", rebuildAvif],
};
/** Past either, a shrunken copy arrives and is drawn much sooner. */
const LARGEST = { pixels: 4096 ** 2, bytes: 8 * 2 ** 20 };

/** Null if the format has no list, or the file does not follow its format. */
export function ownPixels(bytes: Buffer, header: ImageHeader): Encoded | null {
  const [encoding, rebuild] = FORMATS[header.format] ?? [];
  try {
    const data = rebuild?.(bytes, header);
    return data && encoding ? { data, encoding } : null;
  } catch {
    return null;
  }
}

/** Browsers guess at CMYK, and only for a JPEG do they all obey EXIF's orientation. */
export function isFitForBrowsers(bytes: Buffer, header: ImageHeader): boolean {
  const { width, height, space, format, orientation = 1 } = header;
  const isSmall = width * height <= LARGEST.pixels && (bytes.length <= LARGEST.bytes || fitsIn(header, SIDES.view));
  return isSmall && space !== "cmyk" && (orientation === 1 || format === "jpeg");
}
