import { realpathSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { Batch } from "../folder/batch.ts";
import { workFolderOf } from "../folder/find-batches.ts";
import { verdictText } from "../folder/save-verdict.ts";
import { snapshotOf } from "../folder/snapshot.ts";
import { JOURNAL, MATCHES, PAIRS, VERDICT } from "../folder/work-files.ts";
import { printResult, printWarnings } from "./output.ts";

interface ExportOptions {
  format: "verdict";
  output?: string;
}

export async function exportBatch(dir: string, { format, output }: ExportOptions): Promise<void> {
  const batch = await Batch.open(workFolderOf(dir));
  const snapshot = await snapshotOf(batch);
  printWarnings(snapshot.warnings);
  if (output === undefined) {
    process.stdout.write(verdictText(snapshot));
    return;
  }
  refuseOwnFile(batch, output);
  await writeFile(output, verdictText(snapshot));
  printResult({ format, file: output });
}

function refuseOwnFile({ workDir }: Batch, output: string): void {
  const isOwnName = [PAIRS, MATCHES, JOURNAL, VERDICT].includes(path.basename(output));
  if (isOwnName && realpathSync(path.dirname(output)) === realpathSync(workDir)) {
    throw new TiebreakError("invalid", "own-file", `${output} is part of the batch's record; export to another file`);
  }
}
