import { statSync } from "node:fs";
import path from "node:path";
import type { ImageRef } from "../../contract/rows.ts";
import { relativeFile } from "../disk/file-names.ts";
import { JOURNAL, JUDGEMENT } from "../disk/work-files.ts";
import { imageFilesUnder } from "../search/image-files.ts";
import type { Batch } from "./batch.ts";

/** The contract would read these as no relative path. */
const UNLISTABLE = /^[A-Za-z]:|\\/;

function modified(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The image files in a batch's folder that are no part of the batch. */
export async function newcomersOf(batch: Batch, isWanted: (file: string) => boolean = () => true): Promise<ImageRef[]> {
  const { locations } = await batch.snapshot();
  const known = new Set([...locations.found.values()].map(({ file }) => file));
  const newcomers = new Map<string, ImageRef>();
  for (const absolute of await imageFilesUnder(batch.root)) {
    const file = relativeFile(batch.root, absolute);
    if (known.has(file) || UNLISTABLE.test(file) || !isWanted(file)) continue;
    const sha256 = (await batch.images.hashes.of(absolute))?.sha256;
    if (sha256 && !locations.found.has(sha256) && !newcomers.has(sha256)) newcomers.set(sha256, { file, sha256 });
  }
  return [...newcomers.values()];
}

/** Those that replace an image, or were made after the sign-off. Older ones, such as references, were left out on purpose. */
export async function madeSinceSignoff(batch: Batch): Promise<ImageRef[]> {
  const { root, workDir } = batch;
  // A sign-off writes both files. A repair may have added to either since.
  const signedAt = Math.min(...[JOURNAL, JUDGEMENT].map((name) => modified(path.join(workDir, name)) || Infinity));
  const replaced = new Set((await batch.snapshot()).locations.missing.values());
  return newcomersOf(batch, (file) => replaced.has(file) || modified(path.join(root, file)) > signedAt);
}
