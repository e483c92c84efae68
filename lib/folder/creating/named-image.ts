import { statSync } from "node:fs";
import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { hashFile } from "../disk/file-hashes.ts";

/** The SHA-256 of an image that a user named. A failure repeats the name as it was typed. */
export async function hashNamedImage(file: string): Promise<string> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new TiebreakError("not-found", "image-not-found", `${file} not found`);
  if (!stats.isFile()) throw new TiebreakError("invalid", "not-a-file", `${file} is not a file`);
  if (stats.size > LIMITS.bytesPerImage) {
    throw new TiebreakError("too-large", "image-too-large", `${file} is over ${LIMITS.bytesPerImage} bytes`);
  }
  return hashFile(file);
}
