import { existsSync } from "node:fs";
import path from "node:path";
import pMap from "p-map";
import { errorMessage, isTiebreakError, TiebreakError } from "../../contract/error.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import type { ImageRef, PairRow } from "../../contract/rows.ts";
import { probeImage } from "../../images/probe.ts";
import { Batch } from "../batch/batch.ts";
import type { FileHashes } from "../disk/file-hashes.ts";
import { imagesIn } from "../search/image-files.ts";
import { initVerdict } from "./init-verdict.ts";

const FILES_AT_ONCE = 8;

export interface Begun {
  images: number;
  /** The files that were left out, each with the cause. */
  warnings: string[];
}

/** One that cannot be shown would hold up the review for good, and a copy cannot be compared with its original. */
async function usableImages(
  root: string,
  files: readonly string[],
  hashes: FileHashes,
): Promise<{ images: ImageRef[]; warnings: string[] }> {
  const check = async (file: string): Promise<ImageRef | string> => {
    const hashed = await hashes.of(path.resolve(root, file));
    if (!hashed) return "it is missing, cannot be read, or is a link to somewhere else";
    try {
      await probeImage(hashed.path);
      return { file, sha256: hashed.sha256 };
    } catch (error) {
      if (isTiebreakError(error)) return errorMessage(error);
      throw error;
    }
  };
  const images = new Map<string, ImageRef>();
  const warnings: string[] = [];
  (await pMap(files, check, { concurrency: FILES_AT_ONCE })).forEach((image, at) => {
    if (typeof image !== "string" && !images.has(image.sha256)) return images.set(image.sha256, image);
    const cause = typeof image === "string" ? image : `it is identical to ${images.get(image.sha256)!.file}`;
    warnings.push(`${files[at]} is left out: ${cause}`);
  });
  return { images: [...images.values()], warnings };
}

/** A pair for every image that has none, by hash, so that files with neighbouring names do not knock each other out. */
function firstRound({ ledger }: Batch, images: readonly ImageRef[]): PairRow[] {
  const unpaired = images
    .filter(({ sha256 }) => !ledger.images.has(sha256))
    .sort((x, y) => (x.sha256 < y.sha256 ? -1 : 1));
  const spare = images.find((image) => image !== unpaired.at(-1))!;
  return unpaired.flatMap((image, at) => (at % 2 === 0 ? [newPairRow(image, unpaired[at + 1] ?? spare)] : []));
}

/**
 * Makes a batch for people alone: verdict.json, and a first round of pairs that have no looks. It takes the items that
 * verdict.json already lists, and with `addsFiles` or without items, the images directly in the folder.
 */
export async function beginWithoutJudge(
  workDir: string,
  { brief, hashes, addsFiles = false }: { brief?: string; hashes: FileHashes; addsFiles?: boolean },
): Promise<Begun> {
  const root = path.dirname(path.resolve(workDir));
  const existing = existsSync(workDir) ? await Batch.open(workDir, { hashes }) : null;
  if (existing?.records.looks || existing?.ledger.summary) {
    throw new TiebreakError("conflict", "judged", "a judge has already compared images of this batch");
  }
  const listed = existing?.items.map(({ file }) => file) ?? [];
  const files = new Set([...listed, ...(addsFiles || listed.length === 0 ? imagesIn(root) : [])]);
  const { images, warnings } = await usableImages(root, [...files], hashes);
  if (images.length < 2) {
    const message = [`${root} needs at least two different images`, ...warnings.slice(0, 3)].join("; ");
    throw new TiebreakError("invalid", "too-few-images", message);
  }
  existing?.assertTakesDecisions();
  await initVerdict(
    workDir,
    images.map(({ file }) => path.resolve(root, file)),
    { brief },
  );
  const batch = existing ?? (await Batch.open(workDir, { hashes }));
  await batch.write((writer) => writer.appendPairs(firstRound(batch, images)));
  return { images: images.length, warnings };
}
