import { createWriteStream, existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { errorCode, TiebreakError } from "../contract/error.ts";
import type { ExportFormat } from "../contract/export-formats.ts";
import type { ExportFilter } from "../exchange/export/preferences.ts";
import type { Tally } from "../exchange/export/tally.ts";
import { assertFolder } from "./named-folder.ts";
import { printFailureLine, printResult, printWarnings } from "./output.ts";

export interface ExportOptions extends ExportFilter {
  format: ExportFormat;
  output?: string;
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

/** To the file, or else to standard output. */
export function deliver(content: string | Readable, output: string | undefined): Promise<void> {
  const source = typeof content === "string" ? Readable.from([content]) : content;
  return output === undefined ? print(source) : save(source, output);
}

/** `isOwn` is asked about the file's real path. */
export function checkOutput(output: string, isOwn: (target: string) => boolean): void {
  const folder = path.dirname(output);
  assertFolder(folder);
  const target = existsSync(output)
    ? realpathSync.native(output)
    : path.join(realpathSync.native(folder), path.basename(output));
  if (isOwn(target)) {
    throw new TiebreakError("invalid", "own-file", `${output} is part of the batch's record; export to another file`);
  }
}

/** Says how many rows were written, and fails if any had to be left out. */
export function printTally({ format, output, peopleOnly }: ExportOptions, { rows, leftOut }: Tally): void {
  printWarnings(leftOut);
  if (rows === 0)
    printWarnings([
      `the export has no rows, since no pair ${peopleOnly ? "that people decided " : ""}has a result for it`,
    ]);
  const isWhole = leftOut.length === 0;
  const error = `the file was written, but is not complete: ${leftOut[0]}`;
  if (output !== undefined) printResult({ format, file: output, rows, ...(!isWhole && { leftOut, error }) }, isWhole);
  else if (!isWhole) printFailureLine(error);
}
