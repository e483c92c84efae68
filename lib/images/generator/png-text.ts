import { inflateSync } from "node:zlib";
import { LIMITS } from "../../contract/limits.ts";
import { readImageFile } from "../image-file.ts";
import { chunksOf, dataOf, SIGNATURE_LENGTH } from "../png-chunks.ts";

/** Holds the texts of nearly every file. */
const USUAL_START = 64 * 1024;

function inflated(data: Buffer): Buffer {
  return inflateSync(data, { maxOutputLength: LIMITS.bytesOfPngText });
}

/** `data` is what follows the keyword. Pillow writes `tEXt` for Latin-1, and `iTXt` for any other text. */
function textOf(type: string, data: Buffer): string {
  if (type === "tEXt") return data.toString("latin1");
  if (type === "zTXt") return inflated(data.subarray(1)).toString("latin1");
  // Two bytes on compression come first, then a language and a translated keyword.
  const text = data.subarray(data.indexOf(0, data.indexOf(0, 2) + 1) + 1);
  return (data[0] === 1 ? inflated(text) : text).toString();
}

/** The text under a keyword, among the chunks before a PNG's pixels. Null for any other kind of file. */
export async function pngTexts(file: string): Promise<((keyword: string) => string | undefined) | null> {
  let start = await readImageFile(file, USUAL_START);
  if (start.toString("latin1", 1, 4) !== "PNG") return null;
  let chunks = [...chunksOf(start)];
  const end = chunks.reduce((sum, { chunk }) => sum + chunk.length, SIGNATURE_LENGTH);
  const isAtPixels =
    chunks.some(({ type }) => type === "IDAT") || start.toString("latin1", end + 4, end + 8) === "IDAT";
  if (!isAtPixels) {
    start = await readImageFile(file, LIMITS.bytesOfPngText);
    chunks = [...chunksOf(start)];
  }
  const texts = chunks.filter(({ type }) => ["tEXt", "zTXt", "iTXt"].includes(type));
  return (keyword) => {
    const head = `${keyword}\0`;
    const found = texts.find(({ chunk }) => dataOf(chunk).toString("latin1", 0, head.length) === head);
    return found && textOf(found.type, dataOf(found.chunk).subarray(head.length));
  };
}
