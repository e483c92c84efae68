import { createReadStream, statSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import type { Reading } from "../exchange/import/comparison.ts";
import { applyImport, prepareImport, previewImport } from "../exchange/import/import-comparisons.ts";
import type { ImportOptions } from "../exchange/import/import-options.ts";
import type { ImportResult } from "../exchange/import/import-result.ts";
import { previewFile, type Begun, type Preview } from "../exchange/import/preview.ts";
import { importedBytes, readComparisons } from "../exchange/import/read-comparisons.ts";
import {
  applyStudy,
  beginStudy,
  rehearsedStudy,
  type PreparedStudy,
  type StudyOptions,
} from "../exchange/import/study/import-study.ts";
import { openOrCreate } from "../folder/batch/open-work-folder.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { saveVerdict } from "../folder/results/save-verdict.ts";
import { assertFolder, workFolderFor } from "./named-folder.ts";
import { printResult, printWarnings } from "./output.ts";

type Flags = ImportOptions & Pick<StudyOptions, "images" | "tag"> & { into: string; dryRun?: boolean };

function printImported({ warnings, ...result }: ImportResult, more: object): void {
  printWarnings(warnings);
  printResult({ ...result, ...more });
}

function printPreview({ result, problem, ...file }: Preview<ImportResult>): void {
  if (result) printImported(result, { file, dryRun: true });
  else printResult({ file, dryRun: true, error: problem?.message }, false);
}

async function intoBatch(bytes: Buffer, { into, dryRun, ...options }: Flags): Promise<void> {
  const workDir = workFolderFor(into);
  const [root, hashes] = [path.dirname(path.resolve(workDir)), new FileHashes()];
  if (dryRun) return printPreview(await previewImport(bytes, workDir, hashes, options));
  // Before the work folder is made, so that a refused file leaves nothing behind.
  const prepared = await prepareImport(bytes, root, hashes, options);
  const batch = await openOrCreate(workDir);
  const result = await applyImport(batch, prepared);
  await saveVerdict(batch);
  printImported(result, { verdict: batch.verdictFile.path });
}

async function intoStudy(bytes: Buffer, { into, dryRun, ...options }: Flags & StudyOptions): Promise<void> {
  if (options.images !== undefined) assertFolder(options.images);
  const begin = (reading: Reading): Begun<PreparedStudy> => beginStudy(reading, into, new FileHashes(), options);
  if (dryRun) return printPreview(await previewFile(bytes, options, begin, rehearsedStudy));
  const prepared = await begin(readComparisons(bytes, options)).prepare();
  printImported(await applyStudy(prepared), { study: path.resolve(into) });
}

export async function importFile(file: string, flags: Flags): Promise<void> {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new TiebreakError("not-found", "no-file", `no file ${file}`);
  }
  const bytes = await importedBytes(createReadStream(file));
  const { group } = flags;
  await (group
    ? intoStudy(bytes, { ...flags, group, beside: path.dirname(path.resolve(file)) })
    : intoBatch(bytes, flags));
}
