import { statSync } from "node:fs";
import path from "node:path";
import type { SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { relativeFile } from "../disk/file-names.ts";
import { JOURNAL, JUDGEMENT } from "../disk/work-files.ts";
import { imageFilesUnder } from "../search/image-files.ts";
import type { Located } from "../search/locator.ts";
import { startOf } from "../snapshot/round.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Batch } from "./batch.ts";

/** The contract would read these as no relative path. */
const UNLISTABLE = /^[A-Za-z]:|\\/;

/** More would make a sign-off's line of review.jsonl too long. */
const MOST_RECORDED = 25_000;

function modified(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The image files in a batch's folder that are no part of the batch: neither candidates nor references. */
export async function newcomersOf(batch: Batch, isWanted: (file: string) => boolean = () => true): Promise<Located[]> {
  const { found, references } = await batch.images.recent();
  const known = [...found.values(), ...references];
  const [files, seen] = [new Set(known.map(({ file }) => file)), new Set(known.map(({ sha256 }) => sha256))];
  const newcomers: Located[] = [];
  for (const absolute of await imageFilesUnder(batch.root)) {
    const file = relativeFile(batch.root, absolute);
    if (files.has(file) || UNLISTABLE.test(file) || !isWanted(file)) continue;
    const hashed = await batch.images.hashes.of(absolute);
    if (!hashed || seen.has(hashed.sha256)) continue;
    seen.add(hashed.sha256);
    newcomers.push({ file, sha256: hashed.sha256, path: hashed.path });
  }
  return newcomers;
}

/** What a sign-off keeps of the folder's images, to tell new ones from them later. Its tallies name the candidates too. */
export async function presentImages(
  batch: Batch,
  { images }: Snapshot,
  hasTallies: boolean,
): Promise<Pick<SignoffEntry, "counted" | "loose">> {
  const starts = (some: readonly ImageRef[]): string[] | undefined =>
    some.length <= MOST_RECORDED ? some.map(({ sha256 }) => startOf(sha256)) : undefined;
  return { counted: hasTallies ? undefined : starts(images), loose: starts(await newcomersOf(batch)) };
}

/** For a sign-off that names no loose images: those that replace an image, or are dated after it. */
async function datedSinceSignoff(batch: Batch): Promise<Located[]> {
  const { root, workDir, journal } = batch;
  if (!journal.signoff) return [];
  // A sign-off writes both files. A repair may have added to either since.
  const signedAt = Math.min(...[JOURNAL, JUDGEMENT].map((name) => modified(path.join(workDir, name)) || Infinity));
  const replaced = new Set((await batch.images.recent()).missing.values());
  return newcomersOf(batch, (file) => replaced.has(file) || modified(path.join(root, file)) > signedAt);
}

/** The newcomers that were not in the folder at the last sign-off. Those that were had been left out on purpose. */
export async function newSinceSignoff(batch: Batch): Promise<Located[]> {
  const { loose } = batch.journal.history.findLast((entry) => entry.type === "signoff") ?? {};
  if (!loose) return datedSinceSignoff(batch);
  const then = new Set(loose);
  return (await newcomersOf(batch)).filter(({ sha256 }) => !then.has(startOf(sha256)));
}
