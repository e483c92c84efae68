import sharp, { type OverlayOptions } from "sharp";
import { TiebreakError } from "../contract/error.ts";
import { decodeImage } from "./decode.ts";
import { readHeader } from "./header.ts";
import { decoding } from "./image-error.ts";
import { readImageFile } from "./image-file.ts";

const PADDING = 12;
const DEFAULT_CELL = 768;
const MAX_CELL = 8192;
const LABEL_SIDE = 44;
/** Strokes in a square of 44. Text would need a font, and without one sharp draws empty boxes. */
const DIGITS = { 1: "M16 16l7-5v22M16 33h14", 2: "M15 17c0-8 14-8 14 0c0 5-8 9-14 16h15" };

/** What a judge is shown: two images in square cells on grey, labelled 1 and 2, as a PNG. */
export async function drawComposite(first: string, second: string, cell: number = DEFAULT_CELL): Promise<Buffer> {
  if (!Number.isInteger(cell) || cell < 1 || cell > MAX_CELL) {
    throw new TiebreakError("invalid", "invalid-cell", `the cell is a whole number of pixels from 1 to ${MAX_CELL}`);
  }
  const secondLeft = cell + 2 * PADDING;
  const images = await Promise.all([centred(first, PADDING, cell), centred(second, secondLeft, cell)]);
  const size = { width: 2 * cell + 3 * PADDING, height: cell + 2 * PADDING };
  return sharp({ create: { ...size, channels: 3, background: "#808080" } })
    .composite([...images, label(1, PADDING, cell), label(2, secondLeft, cell)])
    .removeAlpha()
    .png({ compressionLevel: 2 })
    .toBuffer();
}

async function centred(file: string, cellLeft: number, cell: number): Promise<OverlayOptions> {
  const bytes = await readImageFile(file);
  const firstFrame = { ...(await readHeader(bytes)), frames: 1 };
  const { data, info } = await decoding(async () => {
    const image = await decodeImage(bytes, firstFrame, cell);
    return image.flatten({ background: "#ffffff" }).raw().toBuffer({ resolveWithObject: true });
  });
  const { width, height, channels } = info;
  return {
    input: data,
    raw: { width, height, channels },
    left: cellLeft + Math.floor((cell - width) / 2),
    top: PADDING + Math.floor((cell - height) / 2),
  };
}

function label(digit: keyof typeof DIGITS, cellLeft: number, cell: number): OverlayOptions {
  // In a small cell the label shrinks, so as not to hide the image.
  const side = Math.min(LABEL_SIDE, Math.ceil(cell / 4));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 44 44">
    <rect width="44" height="44"/>
    <path d="${DIGITS[digit]}" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/>
  </svg>`;
  return { input: Buffer.from(svg), left: cellLeft, top: PADDING };
}
