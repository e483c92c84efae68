import { existsSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import type { UnsignedEntry } from "../../contract/journal/journal-entries.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import type { ImageRef, PairRow } from "../../contract/rows.ts";
import { Batch } from "../batch/batch.ts";
import type { FileHashes } from "../disk/file-hashes.ts";
import { writeVerdict } from "../results/save-verdict.ts";
import { imagesIn } from "../search/image-files.ts";
import { withoutReferences } from "../search/references.ts";
import { initVerdict } from "./init-verdict.ts";
import { checkImages, withoutIdenticalImages, type CheckedImages } from "./usable-images.ts";

export interface Begun {
  images: number;
  /** The files that were left out, each with the cause. */
  warnings: string[];
}

/** An image that was listed before it was found to be damaged would go on counting. */
function retirements({ items, journal }: Batch, unusable: CheckedImages["unusable"]): UnsignedEntry[] {
  const listed = new Set(items.map(({ file, sha256 }) => sha256 ?? file));
  return unusable.flatMap(({ file, sha256 }) =>
    sha256 && (listed.has(sha256) || listed.has(file)) && !journal.retired.has(sha256)
      ? [{ type: "image-retired", file, sha256 }]
      : [],
  );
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
  const inFolder = await withoutReferences(root, { ...existing?.verdict, ...(brief && { brief }) }, imagesIn(root));
  const taken = new Set([...listed, ...(addsFiles || listed.length === 0 ? inFolder : [])]);
  // The others are checked too, so that whoever uploaded a damaged file hears why it is no item.
  const { usable, unusable } = await checkImages(root, [...new Set([...listed, ...inFolder])], hashes);
  const { images, copies } = withoutIdenticalImages(usable.filter(({ file }) => taken.has(file)));
  const warnings = [...unusable.map(({ warning }) => warning), ...copies].sort();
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
  await batch.write(async (writer) => {
    await writer.appendPairs(firstRound(batch, images));
    const retired = retirements(batch, unusable).map((entry) => ({ ...entry, by: "Tiebreak" }));
    if (retired.length === 0) return;
    await writer.appendJournal(retired);
    await writeVerdict(batch);
  });
  return { images: images.length, warnings };
}
