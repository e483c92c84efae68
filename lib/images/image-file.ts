import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { errorCode, isTiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { imageTooLarge, unreadableImage } from "./image-error.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "its file is missing",
  EACCES: "there is no permission to read its file",
};

/** An image file's bytes, or only the first `length` of them. */
export async function readImageFile(file: string, length?: number): Promise<Buffer> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw unreadableImage("it is not a file");
    if (stats.size === 0) throw unreadableImage("its file is empty");
    if (stats.size > LIMITS.bytesPerImage) throw imageTooLarge(stats.size, LIMITS.bytesPerImage, "bytes");
    return await (length === undefined ? readFile(file) : buffer(createReadStream(file, { end: length - 1 })));
  } catch (error) {
    if (isTiebreakError(error)) throw error;
    const code = errorCode(error) ?? "unknown error";
    throw unreadableImage(CAUSES[code] ?? `its file cannot be read (${code})`);
  }
}
