import path from "node:path";
import { Batch } from "../folder/batch/batch.ts";
import { finishVerdict } from "../folder/creating/finish-verdict.ts";
import { VERDICT } from "../folder/disk/work-files.ts";
import { workFolderOf } from "../folder/search/find-batches.ts";
import { printResult, printWarnings } from "./output.ts";

export async function verdictFinish(dir: string, { model }: { model?: string }): Promise<void> {
  const workDir = workFolderOf(dir);
  const batch = await Batch.open(workDir);
  await finishVerdict(batch, model);
  printWarnings((await batch.snapshot()).warnings);
  printResult({ verdict: path.join(workDir, VERDICT), status: batch.verdict?.status, judge_finished: true });
}
