import { decodeImage } from "./decode.ts";
import { readHeader } from "./header.ts";
import { decoding } from "./image-error.ts";
import { readImageFile } from "./image-file.ts";

/** A still, upright picture of at most `side` pixels as a `data:` URL, small enough to send in a document. */
export async function embeddedPicture(file: string, side: number): Promise<string> {
  const bytes = await readImageFile(file);
  const header = await readHeader(bytes);
  const webp = await decoding(async () => {
    const image = await decodeImage(bytes, { ...header, frames: 1 }, side);
    return image.webp({ quality: 82, smartSubsample: true, effort: 2 }).toBuffer();
  });
  return `data:image/webp;base64,${webp.toString("base64")}`;
}
