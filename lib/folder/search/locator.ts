import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ImageRef } from "../../contract/rows.ts";
import type { Tags } from "../../contract/tags.ts";
import type { Item } from "../../contract/verdict.ts";
import { FILES_PER_TURN, type FileHashes } from "../disk/file-hashes.ts";
import { foldedName, isNetworkPath, isPlainName, relativeFile } from "../disk/file-names.ts";
import { imageFilesUnder } from "./image-files.ts";
import { guessFile, pathsInside, pathsOutside } from "./path-hints.ts";
import type { Reference } from "./references.ts";

export interface Located extends ImageRef {
  /** The real path. `file` is relative to the batch's folder. */
  path: string;
}

/** Where a batch's images were at one moment. */
export class Locations {
  /** By hash. */
  readonly found = new Map<string, Located>();
  /** The last known name of each image that no file matches, by hash. */
  readonly missing = new Map<string, string>();
  /** The hash of each item's file, and of each file found. */
  readonly hashes = new Map<string, string>();
  /** What a generator wrote into each image, by hash, for those that were asked about. */
  readonly generated = new Map<string, Tags>();

  references: Reference[] = [];
  /** The names of the references that are not there. */
  absentReferences: string[] = [];

  /** The path to print for an image. */
  fileOf({ sha256, file }: ImageRef): string {
    return this.found.get(sha256)?.file ?? this.missing.get(sha256) ?? file;
  }

  sameAs(other: Locations): boolean {
    return (
      isDeepStrictEqual([this.references, this.absentReferences], [other.references, other.absentReferences]) &&
      this.found.size === other.found.size &&
      this.missing.size === other.missing.size &&
      this.hashes.size === other.hashes.size &&
      [...this.found].every(([hash, { path }]) => other.found.get(hash)?.path === path) &&
      [...this.missing].every(([hash, file]) => other.missing.get(hash) === file) &&
      [...this.hashes].every(([file, hash]) => other.hashes.get(file) === hash)
    );
  }
}

/** A name that opens on Windows or macOS may be spelled otherwise on the disk, and would not open on Linux. */
function storedName(root: string, candidate: string, real: string): string {
  const typed = relativeFile(root, candidate);
  const stored = real.split(path.sep).slice(-typed.split("/").length).join("/");
  return foldedName(stored) === foldedName(typed) ? stored : typed;
}

/**
 * Finds images by hash. Recorded paths only say where to look first: the items' files, then the endings of the paths
 * in pairs.jsonl, then every image in the folder, and last those paths as they stand.
 */
export async function locateImages(
  root: string,
  items: readonly Item[],
  images: Iterable<ImageRef>,
  hashes: FileHashes,
): Promise<Locations> {
  const locations = new Locations();
  const wanted = new Map<string, string>();
  for (const image of images) wanted.set(image.sha256, image.file);
  for (const item of items) if (item.sha256) wanted.set(item.sha256, wanted.get(item.sha256) ?? item.file);

  const inRoot = path.join(root, path.sep);
  let tried = 0;
  /** `name` is the candidate's path from the root, where the caller has it. */
  async function tryFile(candidate: string, item?: Item, name?: string): Promise<void> {
    if (++tried % FILES_PER_TURN === 0) await setImmediate();
    const hashed = await hashes.of(candidate);
    if (!hashed) return;
    if (item) locations.hashes.set(item.file, hashed.sha256);
    const isUnhashedItem = item !== undefined && !item.sha256 && !locations.found.has(hashed.sha256);
    if (!wanted.delete(hashed.sha256) && !isUnhashedItem) return;
    const file = name ?? (item ? relativeFile(root, candidate) : storedName(root, candidate, hashed.path));
    locations.found.set(hashed.sha256, { sha256: hashed.sha256, file, path: hashed.path });
    locations.hashes.set(file, hashed.sha256);
  }
  async function tryHints(pathsFor: (root: string, hint: string) => string[]): Promise<void> {
    for (const [hash, hint] of wanted) {
      for (const candidate of pathsFor(root, hint)) if (wanted.has(hash)) await tryFile(candidate);
    }
  }

  for (const item of items) {
    if (isPlainName(item.file)) await tryFile(inRoot + item.file, item, item.file);
    else if (!isNetworkPath(item.file)) await tryFile(path.resolve(root, item.file), item);
  }
  await tryHints(pathsInside);
  for (const file of wanted.size > 0 ? await imageFilesUnder(root) : []) if (wanted.size > 0) await tryFile(file);
  await tryHints(pathsOutside);

  for (const [hash, hint] of wanted) locations.missing.set(hash, guessFile(root, hint));
  for (const item of items) if (item.sha256 && wanted.has(item.sha256)) locations.missing.set(item.sha256, item.file);
  return locations;
}
