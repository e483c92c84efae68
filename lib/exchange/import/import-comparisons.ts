import path from "node:path";
import pMap from "p-map";
import type { ImageRef } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { FileHashes } from "../../folder/disk/file-hashes.ts";
import { relativeFile } from "../../folder/disk/file-names.ts";
import { imageFilesUnder } from "../../folder/search/image-files.ts";
import { AnswerSheet } from "./answer-sheet.ts";
import { checkAssumptions } from "./assumed-names.ts";
import { importError, quoted, refuseFaults, type Comparison, type Hint, type Reading } from "./comparison.ts";
import { ImageNames } from "./image-names.ts";
import type { ImportOptions } from "./import-options.ts";
import { resultOf, type ImportResult, type PreparedImport } from "./import-result.ts";
import { choicesOf, understand, type NamedSide, type Understood } from "./picks.ts";
import { previewFile, type Begun, type Preview } from "./preview.ts";
import { readComparisons } from "./read-comparisons.ts";
import { severalPrompts } from "./several-prompts.ts";
import { rehearseAnswers, writeAnswers } from "./write-answers.ts";

const FILES_AT_ONCE = 8;

/** Each name that stands on a side, with the first place where it does. */
function namesUsed(comparisons: readonly Comparison[]): Map<string, string> {
  const used = new Map<string, string>();
  for (const { left, right, where } of comparisons)
    for (const name of [left, right]) if (!used.has(name)) used.set(name, where);
  return used;
}

function refuseUnclear(used: ReadonlyMap<string, string>, names: ImageNames, hint?: Hint): void {
  const faults = [...used].flatMap(([name, where]) => {
    const [file, other] = names.find(name).files;
    if (other !== undefined) return `${where}: ${quoted(name)} could be ${quoted(file!)} or ${quoted(other)}`;
    if (file !== undefined) return [];
    return `${where}: ${name === "" ? "an image's name is missing" : `the folder has no image ${quoted(name)}`}`;
  });
  refuseFaults(faults, hint);
}

async function imagesOf(files: Iterable<string>, root: string, hashes: FileHashes): Promise<Map<string, ImageRef>> {
  const images = new Map<string, ImageRef>();
  const faults: string[] = [];
  const hash = async (file: string): Promise<void> => {
    const hashed = await hashes.of(path.join(root, file));
    if (hashed) images.set(file, { file, sha256: hashed.sha256 });
    else faults.push(`${quoted(file)} cannot be read, or is a link out of the served folders`);
  };
  await pMap(new Set(files), hash, { concurrency: FILES_AT_ONCE });
  refuseFaults(faults);
  return images;
}

function namedSideAmong(names: ImageNames): NamedSide {
  return ({ left, right, winner }) => {
    const { files } = names.find(winner);
    const [isLeft, isRight] = [left, right].map((side) => files.includes(names.find(side).files[0] ?? ""));
    return isLeft === isRight ? undefined : isLeft ? "left" : "right";
  };
}

/** For a file of comparisons between the images under `root`. */
async function beginImport(
  reading: Reading,
  root: string,
  hashes: FileHashes,
  options: ImportOptions,
): Promise<Begun<PreparedImport>> {
  const files = (await imageFilesUnder(root)).map((file) => relativeFile(root, file));
  const names = new ImageNames(files, options.root);
  const winners = understand(reading, namedSideAmong(names), options);
  const fileOf = (name: string): string => names.find(name).files[0]!;

  async function prepare(): Promise<PreparedImport> {
    const prompts = options.oneBatch ? null : severalPrompts(reading);
    if (prompts?.isText) throw importError(prompts.cause, prompts.hint);
    const used = namesUsed(reading.comparisons);
    refuseUnclear(used, names, prompts?.hint);
    const warnings = checkAssumptions(used, names);
    if (prompts) warnings.push(`${prompts.cause}; a study gives each prompt its own batch (--group ${prompts.column})`);
    const isUsable = ({ comparison: { left, right } }: Understood): boolean => fileOf(left) !== fileOf(right);
    // Whatever the winner of such a row is, the sheet skips it.
    const { choices, skipped } = choicesOf(winners.map((row) => (isUsable(row) ? row : { ...row, meaning: "tie" })));
    const images = await imagesOf(
      choices.flatMap(({ left, right }) => [left, right].map(fileOf)),
      root,
      hashes,
    );
    const sheet = new AnswerSheet(reading, skipped, options);
    const answers = sheet.answersOf(choices, (name) => images.get(fileOf(name))!);
    return { answers, ...sheet.account(warnings) };
  }
  return { winners, prepare };
}

export async function prepareImport(
  bytes: Uint8Array,
  root: string,
  hashes: FileHashes,
  options: ImportOptions,
): Promise<PreparedImport> {
  return (await beginImport(readComparisons(bytes, options), root, hashes, options)).prepare();
}

export async function applyImport(batch: Batch, prepared: PreparedImport): Promise<ImportResult> {
  return resultOf(prepared, [await writeAnswers(batch, prepared)]);
}

/** How a file is read, and the result that `applyImport` would give. The work folder need not exist. */
export function previewImport(
  bytes: Uint8Array,
  workDir: string,
  hashes: FileHashes,
  options: ImportOptions,
): Promise<Preview<ImportResult>> {
  return previewFile(
    bytes,
    options,
    (reading) => beginImport(reading, path.dirname(path.resolve(workDir)), hashes, options),
    async (prepared) => resultOf(prepared, [await rehearseAnswers(workDir, hashes, prepared)]),
  );
}
