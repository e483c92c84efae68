import { createWriteStream, existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { errorCode, TiebreakError } from "../contract/error.ts";
import type { ExportFormat } from "../contract/export-formats.ts";
import { exportBatch } from "../exchange/export/export-batch.ts";
import { Batch } from "../folder/batch/batch.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { JOURNAL, JUDGEMENT, MATCHES, PAIRS, VERDICT } from "../folder/disk/work-files.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { assertFolder } from "./named-folder.ts";
import { printResult, printWarnings } from "./output.ts";

interface ExportOptions {
  format: ExportFormat;
  output?: string;
}

export async function exportTo(dir: string, { format, output }: ExportOptions): Promise<void> {
  if (format === "bundle" && output === undefined && process.stdout.isTTY) {
    throw new TiebreakError("invalid", "needs-output", "a bundle is a zip; name a file for it with -o");
  }
  const workDir = path.resolve(workFolderOf(dir));
  // These two carry the images themselves, so a link or a recorded path must not draw in a file from elsewhere.
  const within = ["bundle", "report"].includes(format) ? [realpathSync.native(path.dirname(workDir))] : undefined;
  const batch = await Batch.open(workDir, { hashes: new FileHashes(within) });
  const snapshot = await batch.snapshot();
  printWarnings(snapshot.warnings);
  if (output !== undefined) checkOutput(snapshot, output);
  const { content } = await exportBatch(batch, format);
  const source = typeof content === "string" ? Readable.from([content]) : content;
  if (output === undefined) return print(source);
  await save(source, output);
  printResult({ format, file: output });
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
