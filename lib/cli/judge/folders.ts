import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { COMMAND_LINE } from "../../accounts/actor.ts";
import { VERDICT } from "../../folder/disk/work-files.ts";
import { foldersToJudge } from "../../judge/work/folders.ts";
import { jobFor, judgeBatch, type Job } from "../../judge/work/judge-batch.ts";
import { surveyFolder } from "../../judge/work/survey.ts";
import { takeIn } from "../../judge/work/take-in.ts";
import { planBatch, recordedGoal } from "../../standing/batch-plan.ts";
import { standingOf } from "../../standing/standing.ts";
import { eachBatch, type Outcome, type Sitting } from "./sitting.ts";

interface Judged extends Partial<Job["expected"]> {
  images: number;
  skipped?: string;
  finished?: boolean;
  verdict?: string;
  stage?: string;
  headline?: string;
  warnings: string[];
}

async function judgeFolder({ run, options, batches }: Sitting, workDir: string): Promise<Judged> {
  const survey = await surveyFolder(workDir, { ...options, keepsOwnBrief: batches.of > 1 });
  const job = await jobFor(survey, run.judge);
  const { goal, warnings } = survey;
  const images = survey.images.length;
  if (job.skipped)
    return { images, skipped: job.skipped, warnings: [`the batch was left alone, since ${job.skipped}`] };
  if (options.dryRun) return { images, ...job.expected, warnings };

  const batch = await takeIn(survey);
  if (!isDeepStrictEqual(goal, recordedGoal(batch)))
    await batch.write((writer) => writer.appendJournal([{ type: "goal", by: COMMAND_LINE, goal }]));
  run.expected += job.expected.looks + job.expected.checked;
  const { finished } = await judgeBatch(run, batch, job);
  const { stage, headline } = standingOf(await batch.snapshot(), await planBatch(batch));
  return { images, finished, verdict: path.join(workDir, VERDICT), stage, headline, warnings };
}

export async function judgeFolders(sitting: Sitting): Promise<Outcome> {
  const { directory, options } = sitting;
  const { results, error } = await eachBatch(sitting, await foldersToJudge(directory), (workDir) =>
    judgeFolder(sitting, workDir),
  );
  if (!options.dryRun) return { batches: results, error };
  const total = (key: keyof Job["expected"]): number => results.reduce((sum, result) => sum + (result[key] ?? 0), 0);
  const { maxLooks = Infinity } = options;
  const looks = Math.min(total("looks"), maxLooks);
  return { looks, checked: Math.min(total("checked"), maxLooks - looks), batches: results, error };
}
