import { statSync } from "node:fs";
import path from "node:path";
import pMap from "p-map";
import { TiebreakError } from "../../contract/error.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { itemsOf, newItems, newVerdict, objectsIn, type JsonObject, type Kind } from "../../contract/verdict.ts";
import { openOrCreate } from "../batch/open-work-folder.ts";
import { foldedName, relativeFile } from "../disk/file-names.ts";
import { VERDICT } from "../disk/work-files.ts";
import { imagesIn } from "../search/image-files.ts";
import { hashNamedImage } from "./named-image.ts";

const FILES_AT_ONCE = 8;

export interface InitOptions {
  /** Counts only for a new verdict. */
  kind?: Kind;
  brief?: string;
}

/** A folder stands for the images directly in it. */
function filesNamedBy(name: string): string[] {
  if (!statSync(name, { throwIfNoEntry: false })?.isDirectory()) return [name];
  return imagesIn(name).map((image) => path.join(name, image));
}

function hashImages(root: string, names: readonly string[]): Promise<ImageRef[]> {
  const typed = new Map(names.flatMap(filesNamedBy).map((name) => [relativeFile(root, name), name]));
  return pMap(typed, async ([file, name]) => ({ file, sha256: await hashNamedImage(name) }), {
    concurrency: FILES_AT_ONCE,
  });
}

function anySpelling({ file, sha256 }: Partial<ImageRef> & { file: string }): string {
  return `${sha256} ${foldedName(file)}`;
}

/** Creates verdict.json, or adds the files that it lacks and a new brief. Returns all of its items. */
export async function initVerdict(workDir: string, names: readonly string[], options: InitOptions): Promise<unknown> {
  const { kind, brief } = options;
  // First, so that a mistyped name leaves nothing behind.
  const images = await hashImages(path.dirname(path.resolve(workDir)), names);
  const batch = await openOrCreate(workDir);
  const withImages = (): JsonObject => {
    const verdict = batch.verdictFile.readForEditing() ?? newVerdict(kind);
    const items = verdict.items ?? [];
    if (!Array.isArray(items)) {
      throw new TiebreakError("unreadable", "verdict-unreadable", `${VERDICT}: items must be a list`);
    }
    const listed = new Set(objectsIn(items).map((item) => item.file));
    const respelled = new Set(itemsOf(verdict).map(anySpelling));
    const unlisted = images.filter((image) => !listed.has(image.file) && !respelled.has(anySpelling(image)));
    return {
      ...verdict,
      ...(brief && { brief }),
      items: [...items, ...newItems(items, unlisted)],
    };
  };
  return batch.write(async () => {
    await batch.verdictFile.edit(withImages);
    return batch.verdict?.items;
  });
}
