import { statSync } from "node:fs";
import path from "node:path";
import pMap from "p-map";
import { TiebreakError } from "../../contract/error.ts";
import type { ImageRef } from "../../contract/rows.ts";
import {
  isObject,
  textIn,
  itemsOf,
  newItems,
  newVerdict,
  objectsIn,
  type JsonObject,
  type Kind,
} from "../../contract/verdict.ts";
import { openOrCreate } from "../batch/open-work-folder.ts";
import { foldedName, relativeFile } from "../disk/file-names.ts";
import { VERDICT } from "../disk/work-files.ts";
import { withList } from "../projection/amend.ts";
import { imagesNamedIn } from "../search/brief-images.ts";
import { imagesIn } from "../search/image-files.ts";
import { listedReferences } from "../search/references.ts";
import { hashNamedImage } from "./named-image.ts";

const FILES_AT_ONCE = 8;

export interface InitOptions {
  /** Counts only for a new verdict. */
  kind?: Kind;
  brief?: string;
  /** Image files, or folders of them, that belong to the brief. */
  reference?: readonly string[];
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

/** A reference that is given again takes its file's present hash, and keeps its label. */
export function withReferences(verdict: JsonObject, given: readonly ImageRef[]): JsonObject {
  return withList(verdict, "references", (rows) =>
    given.reduce((list, image) => {
      const at = list.findIndex((row) => isObject(row) && row.file === image.file);
      if (at < 0) return [...list, { ...image, label: path.posix.parse(image.file).name }];
      return list.with(at, { ...(list[at] as JsonObject), ...image });
    }, rows),
  );
}

/** Creates verdict.json, or adds the files that it lacks, references and a new brief. Returns all of its items. */
export async function initVerdict(workDir: string, names: readonly string[], options: InitOptions): Promise<unknown> {
  const { kind, brief } = options;
  // First, so that a mistyped name leaves nothing behind.
  const root = path.dirname(path.resolve(workDir));
  const images = await hashImages(root, names);
  const references = await hashImages(root, options.reference ?? []);
  const typed = new Set(names.map((name) => relativeFile(root, name)));
  const batch = await openOrCreate(workDir);
  const withImages = async (): Promise<JsonObject> => {
    const verdict = withReferences(
      { ...(batch.verdictFile.readForEditing() ?? newVerdict(kind)), ...(brief && { brief }) },
      references,
    );
    const items = verdict.items ?? [];
    if (!Array.isArray(items)) {
      throw new TiebreakError("unreadable", "verdict-unreadable", `${VERDICT}: items must be a list`);
    }
    const listed = new Set(objectsIn(items).map((item) => item.file));
    const respelled = new Set(itemsOf(verdict).map(anySpelling));
    // An image that the brief names is an item only if it was named here too, and not merely found in a folder.
    const excluded = new Set([
      ...listedReferences(verdict).map(({ file }) => file),
      ...(await imagesNamedIn(textIn(verdict.brief))).flatMap(({ file }) => (typed.has(file) ? [] : file)),
    ]);
    const unlisted = images.filter(
      (image) => !listed.has(image.file) && !respelled.has(anySpelling(image)) && !excluded.has(image.file),
    );
    return { ...verdict, items: [...items, ...newItems(items, unlisted)] };
  };
  return batch.write(async () => {
    await batch.verdictFile.edit(withImages);
    return batch.verdict?.items;
  });
}
