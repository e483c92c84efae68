import path from "node:path";
import pMap from "p-map";
import { pairId } from "../../contract/digest.ts";
import { TiebreakError } from "../../contract/error.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { FileHashes } from "../../folder/disk/file-hashes.ts";
import { relativeFile } from "../../folder/disk/file-names.ts";
import { imageFilesUnder } from "../../folder/search/image-files.ts";
import { importError, quoted, refuseFaults, type Skipped } from "./comparison.ts";
import { ImageNames } from "./image-names.ts";
import { pairOf, resultOf, type ImportResult } from "./import-result.ts";
import { newLooks, type Answer } from "./new-looks.ts";
import { newRulings } from "./new-rulings.ts";
import { choicesOf, type Choice, type WinnerMeaning } from "./picks.ts";
import { readComparisons, type ReadOptions } from "./read-comparisons.ts";

const FILES_AT_ONCE = 8;
const NAME_LENGTH = 200;

export interface ImportOptions extends ReadOptions {
  /** Rows are people's votes, not a judge's looks. */
  votes?: boolean;
  /** Who chose, where the file does not say. */
  judge?: string;
  winnerIs?: WinnerMeaning;
}

/** A file that was understood in full. Making one writes nothing. */
export interface PreparedImport {
  /** By pair id, in the order of the file. */
  answers: Map<string, Answer[]>;
  skipped: Skipped[];
  votes: boolean;
  judge: string;
}

async function imagesOf(choices: readonly Choice[], root: string, hashes: FileHashes): Promise<Map<string, ImageRef>> {
  const images = new Map<string, ImageRef>();
  const faults: string[] = [];
  const hash = async (file: string): Promise<void> => {
    const hashed = await hashes.of(path.join(root, file));
    if (hashed) images.set(file, { file, sha256: hashed.sha256 });
    else faults.push(`${quoted(file)} cannot be read, or is a link out of the served folders`);
  };
  await pMap(new Set(choices.flatMap(({ left, right }) => [left, right])), hash, { concurrency: FILES_AT_ONCE });
  refuseFaults(faults);
  return images;
}

/** Reads a file of comparisons between the images under `root`. */
export async function prepareImport(
  bytes: Uint8Array,
  root: string,
  hashes: FileHashes,
  { votes = false, judge = "imported", winnerIs, ...options }: ImportOptions,
): Promise<PreparedImport> {
  const reading = readComparisons(bytes, options);
  const names = new ImageNames((await imageFilesUnder(root)).map((file) => relativeFile(root, file)));
  const { choices, skipped } = choicesOf(reading, names, winnerIs);
  const images = await imagesOf(choices, root, hashes);
  const answers = new Map<string, Answer[]>();
  for (const { where, pick, ...choice } of choices) {
    const [left, right] = [images.get(choice.left)!, images.get(choice.right)!];
    const answer = { left, right, pick, by: (choice.by || judge).slice(0, NAME_LENGTH) };
    const id = pairId(left.sha256, right.sha256);
    if (left.sha256 === right.sha256) skipped.push({ where, cause: "the two files are identical" });
    else if (!answers.get(id)?.push(answer)) answers.set(id, [answer]);
  }
  if (answers.size === 0) {
    throw importError(`the file has no comparisons${skipped[0] ? ` (${skipped[0].where}: ${skipped[0].cause})` : ""}`);
  }
  return { answers, skipped, votes, judge };
}

/** Appends what the batch does not have yet. After a crash halfway, importing again completes it. */
export function applyImport(batch: Batch, prepared: PreparedImport): Promise<ImportResult> {
  const { answers, votes, judge } = prepared;
  return batch.write(async (writer) => {
    // An unreadable verdict must stop the import before anything is written.
    batch.verdictFile.read();
    const refuseIfSignedOff = (rows: readonly unknown[]): void => {
      if (rows.length === 0 || !batch.journal.signoff) return;
      throw new TiebreakError("conflict", "signed-off", "this batch is signed off; reopen it to import more");
    };
    const pairs = [...answers.values()].flatMap((given) =>
      pairOf(batch.ledger, given) ? [] : [newPairRow(given[0]!.left, given[0]!.right)],
    );
    refuseIfSignedOff(pairs);
    await writer.appendPairs(pairs);

    const rows = [...answers.values()].flatMap((given) => {
      const pair = pairOf(batch.ledger, given)!;
      return votes ? newRulings(pair, given, judge) : newLooks(pair, given);
    });
    refuseIfSignedOff(rows);
    const replaced = rows.filter(({ pair, review }) => review && batch.ledger.pairs.get(pair)!.ruling).length;
    await writer.appendMatches(rows);
    return resultOf(batch.ledger, prepared, { pairs: pairs.length, rows, replaced });
  });
}
