import { colourChunks, withChunks } from "./colour-chunks.ts";
import { decodeImage } from "./decode.ts";
import { readHeader } from "./header.ts";
import { decoding } from "./image-error.ts";
import { readImageFile } from "./image-file.ts";

/** A still, upright picture of at most `side` pixels as a `data:` URL, small enough to send in a document. */
export async function embeddedPicture(file: string, side: number): Promise<string> {
  const bytes = await readImageFile(file);
  const header = await readHeader(bytes);
  return decoding(async () => {
    const image = await decodeImage(bytes, { ...header, frames: 1 }, side);
    const colour = colourChunks(bytes, header);
    if (colour.length > 0) return dataUrl("png", withChunks(await image.png().toBuffer(), colour));
    return dataUrl("webp", await image.webp({ quality: 82, smartSubsample: true, effort: 2 }).toBuffer());
  });
}

function dataUrl(encoding: string, data: Buffer): string {
  return `data:image/${encoding};base64,${data.toString("base64")}`;
}
