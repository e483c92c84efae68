import { isDeepStrictEqual } from "node:util";
import { SINGLE_USER } from "../accounts/actor.ts";
import type { Goal } from "../contract/goal.ts";
import { Batch } from "../folder/batch/batch.ts";
import { beginWithoutJudge } from "../folder/creating/without-judge.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { ownGoal } from "../review/goal/goal.ts";
import { recordedGoal } from "../standing/batch-plan.ts";
import { workFolderFor } from "./named-folder.ts";
import { printResult, printWarnings } from "./output.ts";

export async function begin(dir: string, { brief, goal }: { brief?: string; goal?: Goal }): Promise<void> {
  const work = workFolderFor(dir);
  const hashes = new FileHashes();
  const { images, warnings } = await beginWithoutJudge(work, { brief, hashes, addsFiles: true });
  printWarnings(warnings);
  const batch = await Batch.open(work, { hashes });
  if (goal && !isDeepStrictEqual(goal, ownGoal(batch))) {
    await batch.write((writer) => writer.appendJournal([{ type: "goal", by: SINGLE_USER.name, goal }]));
  }
  printResult({ work, images, goal: recordedGoal(batch) });
}
