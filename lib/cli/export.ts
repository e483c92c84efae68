import { realpathSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { exportBatch } from "../exchange/export/export-batch.ts";
import type { Tally } from "../exchange/export/tally.ts";
import { Batch } from "../folder/batch/batch.ts";
import { studyWorkFolders } from "../folder/creating/study.ts";
import { RECORDS } from "../folder/disk/work-files.ts";
import { findWorkFolder, workFolderOf } from "../folder/search/find-batches.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { checkOutput, deliver, printTally, type ExportOptions } from "./export-output.ts";
import { exportStudyTo } from "./export-study.ts";
import { openForSharing } from "./open-for-sharing.ts";
import { printFailureLine, printResult, printWarnings } from "./output.ts";

const NO_TEXT: Partial<Record<ExportOptions["format"], string>> = {
  bundle: "a bundle is a zip",
  parquet: "Parquet is no text",
};

export async function exportTo(dir: string, options: ExportOptions): Promise<void> {
  const { format, output } = options;
  if (NO_TEXT[format] && output === undefined && process.stdout.isTTY) {
    throw new TiebreakError("invalid", "needs-output", `${NO_TEXT[format]}; name a file for it with -o`);
  }
  const inStudy = findWorkFolder(dir) === undefined ? await studyWorkFolders(dir) : [];
  if (inStudy.length > 0) return exportStudyTo(dir, inStudy, options);

  const workDir = path.resolve(workFolderOf(dir));
  const carriesImages = format === "bundle" || format === "report" || format === "parquet";
  const { batch, refused } = carriesImages
    ? await openForSharing(workDir)
    : { batch: await Batch.open(workDir), refused: [] };
  const snapshot = await batch.snapshot();
  printWarnings([...snapshot.warnings, ...refused.map(whyRefused)]);
  if (output !== undefined) checkOutput(output, (target) => filesOf(snapshot).includes(target));
  const tally: Tally = { rows: 0, leftOut: [] };
  await deliver((await exportBatch(batch, format, { ...options, tally })).content, output);
  if (format === "parquet") return printTally(options, tally);

  const missing = carriesImages ? imagesLacking(snapshot) : [];
  const isWhole = format !== "bundle" || missing.length === 0;
  const error = `the bundle was written, but lacks ${missing.length} of the batch's images, such as ${missing[0]}`;
  if (output !== undefined) {
    printResult({ format, file: output, ...(missing.length > 0 && { missing }), ...(!isWhole && { error }) }, isWhole);
  } else if (!isWhole) printFailureLine(error);
}

function whyRefused(file: string): string {
  return `${file} is left out: it is outside the batch's folder, and is no link to an image whose hash the batch records`;
}

/** An item may have no hash, and then only its file tells that it is gone. */
function imagesLacking({ locations, journal, projection }: Snapshot): string[] {
  const items = [...projection.letters.items].map(([sha256, { file }]) => [sha256, file] as const);
  const wanted = [...new Map([...locations.missing, ...items])];
  return wanted.flatMap(([sha256, file]) => (locations.found.has(sha256) || journal.retired.has(sha256) ? [] : [file]));
}

/** The real paths of the batch's records and images. */
function filesOf({ revision, locations }: Snapshot): string[] {
  const workDir = realpathSync.native(revision.workDir);
  return [
    ...RECORDS.map((name) => path.join(workDir, name)),
    ...[...locations.found.values()].map((image) => image.path),
  ];
}
