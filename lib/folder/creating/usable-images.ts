import path from "node:path";
import pMap from "p-map";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { assertShowable } from "../../images/probe.ts";
import type { FileHashes } from "../disk/file-hashes.ts";

/** Each is decoded whole, and may be large. */
const FILES_AT_ONCE = 2;

export interface CheckedImages {
  usable: ImageRef[];
  /** `sha256` is absent where the file could not be read. */
  unusable: { file: string; sha256?: string; warning: string }[];
}

export function leftOut(file: string, cause: string): string {
  return `${file} is left out: ${cause}`;
}

/** Sorts out the images that cannot be shown, since one of them would hold up the review for good. */
export async function checkImages(root: string, files: readonly string[], hashes: FileHashes): Promise<CheckedImages> {
  const check = async (file: string): Promise<ImageRef | CheckedImages["unusable"][number]> => {
    const hashed = await hashes.of(path.resolve(root, file));
    if (!hashed)
      return { file, warning: leftOut(file, "it is missing, cannot be read, or is a link to somewhere else") };
    const image = { file, sha256: hashed.sha256 };
    try {
      await assertShowable(hashed.path);
      return image;
    } catch (error) {
      if (isTiebreakError(error)) return { ...image, warning: leftOut(file, errorMessage(error)) };
      throw error;
    }
  };
  const checked = await pMap(files, check, { concurrency: FILES_AT_ONCE });
  return {
    usable: checked.filter((image): image is ImageRef => !("warning" in image)),
    unusable: checked.filter((image) => "warning" in image),
  };
}

/** A copy cannot be compared with its original. */
export function withoutIdenticalImages(usable: readonly ImageRef[]): { images: ImageRef[]; copies: string[] } {
  const images = new Map<string, ImageRef>();
  const copies: string[] = [];
  for (const image of usable) {
    const original = images.get(image.sha256);
    if (original) copies.push(leftOut(image.file, `it is identical to ${original.file}`));
    else images.set(image.sha256, image);
  }
  return { images: [...images.values()], copies };
}
