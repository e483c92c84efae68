import path from "node:path";
import pMap from "p-map";
import { modelOf } from "../../agreement/judge-looks.ts";
import { rowsOf } from "../../agreement/place-looks.ts";
import { pairId } from "../../contract/digest.ts";
import { TiebreakError } from "../../contract/error.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import type { ImageRef, PairRow } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { FileHashes } from "../../folder/disk/file-hashes.ts";
import { relativeFile } from "../../folder/disk/file-names.ts";
import { imageFilesUnder } from "../../folder/search/image-files.ts";
import { NAME_LENGTH, type Answer } from "./answer.ts";
import { importError, quoted, refuseFaults, type Skipped } from "./comparison.ts";
import { ImageNames } from "./image-names.ts";
import { pairOf, resultOf, type ImportResult, type PreparedImport } from "./import-result.ts";
import { newLooks } from "./new-looks.ts";
import { newRulings } from "./new-rulings.ts";
import { choicesOf, type Choice, type WinnerMeaning } from "./picks.ts";
import { readComparisons, type ReadOptions } from "./read-comparisons.ts";
import { plainText, readRemarks } from "./remarks.ts";

const FILES_AT_ONCE = 8;

export interface ImportOptions extends ReadOptions {
  /** Rows are people's votes, not a judge's looks. */
  votes?: boolean;
  /** Who chose, where the file does not say. */
  judge?: string;
  winnerIs?: WinnerMeaning;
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
  const trimmed: Skipped[] = [];
  for (const { where, pick, details = {}, ...choice } of choices) {
    const [left, right] = [images.get(choice.left)!, images.get(choice.right)!];
    const { remarks, losses } = readRemarks(details);
    const by = (plainText(choice.by) || judge).slice(0, NAME_LENGTH);
    const answer = { left, right, pick, by, at: details.at, ...remarks };
    trimmed.push(...losses.map((cause) => ({ where, cause })));
    const id = pairId(left.sha256, right.sha256);
    if (left.sha256 === right.sha256) skipped.push({ where, cause: "the two files are identical" });
    else if (!answers.get(id)?.push(answer)) answers.set(id, [answer]);
  }
  if (answers.size === 0) {
    throw importError(`the file has no comparisons${skipped[0] ? ` (${skipped[0].where}: ${skipped[0].cause})` : ""}`);
  }
  return { answers, skipped, trimmed, votes, judge };
}

/** The plain reading favours order 1, so which order that is must not depend on which row comes first. */
function pairRowOf(answers: readonly Answer[]): PairRow {
  const { left, right } = answers.reduce((x, y) => (y.left.file < x.left.file ? y : x));
  return newPairRow(left, right);
}

/** Appends what the batch does not have yet. After a crash halfway, importing again completes it. */
export function applyImport(batch: Batch, prepared: PreparedImport): Promise<ImportResult> {
  const { answers, votes, judge } = prepared;
  return batch.write(async (writer) => {
    // An unreadable verdict must stop the import before anything is written.
    const model = modelOf(batch.verdictFile.read());
    const refuseIfSignedOff = (rows: readonly unknown[]): void => {
      if (rows.length === 0 || !batch.journal.signoff) return;
      throw new TiebreakError("conflict", "signed-off", "this batch is signed off; reopen it to import more");
    };
    const pairs = [...answers.values()].flatMap((given) => (pairOf(batch.ledger, given) ? [] : [pairRowOf(given)]));
    refuseIfSignedOff(pairs);
    await writer.appendPairs(pairs);

    const about = [...answers.values()].map((given) => ({ pair: pairOf(batch.ledger, given)!, given }));
    const importing = { by: judge, answered: new Date().toISOString(), journal: batch.journal };
    const { otherLooks } = batch.records;
    const tallied = votes ? about.map(({ pair, given }) => newRulings(pair, given, importing)) : [];
    const placings = votes ? [] : about.flatMap(({ pair, given }) => newLooks(pair, given, otherLooks.at(pair), model));
    const aside = placings.flatMap(({ pair, aside }) => rowsOf(pair, aside));
    const rows = [
      ...tallied.flatMap(({ rows }) => rows),
      ...placings.flatMap(({ pair, counted }) => rowsOf(pair, counted)),
    ];
    refuseIfSignedOff([...aside, ...rows]);
    // First, so that no row ever stands for looks that are not there.
    await writer.appendOtherLooks(aside);
    await writer.appendMatches(rows);
    return resultOf(batch.ledger, prepared, { pairs: pairs.length, placings, tallied });
  });
}
