import { decodeImage } from "./decode.ts";
import { readHeader } from "./header.ts";
import { decoding } from "./image-error.ts";
import { readImageFile } from "./image-file.ts";

/** Above this, a PNG is a photograph, which a good JPEG shows as well at a fraction of the size. */
const LARGEST_PNG = 1_000_000;

/** A still, upright picture on white, with no metadata, in one of the two formats that every vision model takes. */
export async function pictureForModel(file: string, side: number): Promise<{ data: Buffer; mediaType: string }> {
  const bytes = await readImageFile(file);
  const firstFrame = { ...(await readHeader(bytes)), frames: 1 };
  return decoding(async () => {
    const image = (await decodeImage(bytes, firstFrame, side)).flatten({ background: "#ffffff" });
    const png = await image.clone().png().toBuffer();
    if (png.length <= LARGEST_PNG) return { data: png, mediaType: "image/png" };
    return { data: await image.jpeg({ quality: 92, chromaSubsampling: "4:4:4" }).toBuffer(), mediaType: "image/jpeg" };
  });
}
