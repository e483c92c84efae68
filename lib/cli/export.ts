import { createWriteStream, existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { errorCode, TiebreakError } from "../contract/error.ts";
import type { ExportFormat } from "../contract/export-formats.ts";
import { exportBatch } from "../exchange/export/export-batch.ts";
import { Batch } from "../folder/batch/batch.ts";
import { JOURNAL, JUDGEMENT, MATCHES, PAIRS, VERDICT } from "../folder/disk/work-files.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { assertFolder } from "./named-folder.ts";
import { openForSharing } from "./open-for-sharing.ts";
import { printFailureLine, printResult, printWarnings } from "./output.ts";

interface ExportOptions {
  format: ExportFormat;
  output?: string;
}

export async function exportTo(dir: string, { format, output }: ExportOptions): Promise<void> {
  if (format === "bundle" && output === undefined && process.stdout.isTTY) {
    throw new TiebreakError("invalid", "needs-output", "a bundle is a zip; name a file for it with -o");
  }
  const workDir = path.resolve(workFolderOf(dir));
  const carriesImages = format === "bundle" || format === "report";
  const { batch, refused } = carriesImages
    ? await openForSharing(workDir)
    : { batch: await Batch.open(workDir), refused: [] };
  const snapshot = await batch.snapshot();
  printWarnings([...snapshot.warnings, ...refused.map(whyRefused)]);
  if (output !== undefined) checkOutput(snapshot, output);
  const { content } = await exportBatch(batch, format);
  const source = typeof content === "string" ? Readable.from([content]) : content;
  await (output === undefined ? print(source) : save(source, output));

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

async function print(source: Readable): Promise<void> {
  await pipeline(source, process.stdout, { end: false }).catch((error: unknown) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
}

async function save(source: Readable, output: string): Promise<void> {
  const isNew = !existsSync(output);
  try {
    await pipeline(source, createWriteStream(output));
  } catch (error) {
    if (isNew) await rm(output, { force: true });
    throw error;
  }
}

function checkOutput({ revision, locations }: Snapshot, output: string): void {
  const folder = path.dirname(output);
  assertFolder(folder);
  const target = existsSync(output)
    ? realpathSync.native(output)
    : path.join(realpathSync.native(folder), path.basename(output));
  const workDir = realpathSync.native(revision.workDir);
  const records = [PAIRS, MATCHES, JOURNAL, VERDICT, JUDGEMENT].map((name) => path.join(workDir, name));
  if ([...records, ...[...locations.found.values()].map((image) => image.path)].includes(target)) {
    throw new TiebreakError("invalid", "own-file", `${output} is part of the batch's record; export to another file`);
  }
}
