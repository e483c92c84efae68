import { realpathSync } from "node:fs";
import path from "node:path";
import { TiebreakError } from "../contract/error.ts";
import { STUDY_FORMATS } from "../contract/export-formats.ts";
import { isImageName } from "../contract/image-name.ts";
import { count } from "../contract/wording/count.ts";
import { exportStudy } from "../exchange/export/export-study.ts";
import { Batch } from "../folder/batch/batch.ts";
import { isMarkedArchived } from "../folder/disk/archive-mark.ts";
import { isInside, relativeFile } from "../folder/disk/file-names.ts";
import { RECORDS } from "../folder/disk/work-files.ts";
import { checkOutput, deliver, printTally, type ExportOptions } from "./export-output.ts";
import { openForSharing } from "./open-for-sharing.ts";
import { printWarnings } from "./output.ts";

/** Exports the batches under a folder that are not archived, as one file. */
export async function exportStudyTo(dir: string, workDirs: readonly string[], options: ExportOptions): Promise<void> {
  const format = STUDY_FORMATS.find((format) => format === options.format);
  if (!format) {
    const study = `${dir} is a study of ${count(workDirs.length, "batch", "batches")}, which exports as ${STUDY_FORMATS.join(", ")}`;
    throw new TiebreakError("invalid", "one-batch-only", `${study}; for ${options.format}, name one of its batches`);
  }
  const isOwn = (target: string): boolean =>
    (isImageName(target) || RECORDS.includes(path.basename(target))) && isInside(realpathSync.native(dir), target);
  if (options.output !== undefined) checkOutput(options.output, isOwn);

  const live = workDirs.filter((workDir) => !isMarkedArchived(workDir));
  const batches = live.map((workDir) => {
    const name = relativeFile(dir, path.dirname(workDir));
    async function open(): Promise<Batch> {
      const batch = format === "parquet" ? (await openForSharing(workDir)).batch : await Batch.open(workDir);
      printWarnings((await batch.snapshot()).warnings.map((warning) => `${name}: ${warning}`));
      return batch;
    }
    return { name, open };
  });
  const { content, tally } = exportStudy({ name: path.basename(path.resolve(dir)), batches }, format, options);
  await deliver(content, options.output);
  printTally(options, tally);
}
