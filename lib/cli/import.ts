import { createReadStream, statSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { applyImport, prepareImport, type ImportOptions } from "../exchange/import/import-comparisons.ts";
import { importedBytes } from "../exchange/import/read-comparisons.ts";
import { openOrCreate } from "../folder/batch/open-work-folder.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { saveVerdict } from "../folder/results/save-verdict.ts";
import { workFolderFor } from "./named-folder.ts";
import { printResult, printWarnings } from "./output.ts";

export async function importFile(file: string, { into, ...options }: ImportOptions & { into: string }): Promise<void> {
  const workDir = workFolderFor(into);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new TiebreakError("not-found", "no-file", `no file ${file}`);
  }
  const bytes = await importedBytes(createReadStream(file));
  // Before the work folder is made, so that a refused file leaves nothing behind.
  const prepared = await prepareImport(bytes, path.dirname(path.resolve(workDir)), new FileHashes(), options);
  const batch = await openOrCreate(workDir);
  const { warnings, ...result } = await applyImport(batch, prepared);
  await saveVerdict(batch);
  printWarnings(warnings);
  printResult({ ...result, verdict: batch.verdictFile.path });
}
