import { readFile } from "node:fs/promises";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { isInside } from "../../folder/disk/file-names.ts";
import type { Actor } from "../../accounts/actor.ts";
import type { ServedBatch } from "../served-batch.ts";

/** The file of a candidate or a reference, byte for byte. A pipeline gets none that lies outside the batch's folder. */
export async function readOriginal(
  { pipeline }: Actor,
  batch: ServedBatch,
  sha256: string,
): Promise<{ name: string; bytes: Buffer }> {
  const { found, references } = await batch.images.recent();
  const image = found.get(sha256) ?? references.find((reference) => reference.sha256 === sha256);
  if (image && (!pipeline || isInside(batch.root, image.path)))
    return { name: path.posix.basename(image.file), bytes: await readFile(image.path) };
  throw new TiebreakError("not-found", "unknown-image", "this batch's folder has no such image");
}
