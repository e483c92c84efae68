import { isDeepStrictEqual } from "node:util";
import type { Actor } from "../accounts/actor.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Goal } from "../contract/goal.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import type { Judge } from "../judge/judge.ts";
import { Run } from "../judge/run.ts";
import { jobFor, judgeBatch, type Job } from "../judge/work/judge-batch.ts";
import { surveyFolder } from "../judge/work/survey.ts";
import { takeIn } from "../judge/work/take-in.ts";
import { goalOf } from "../review/goal/goal.ts";
import { setGoal } from "../review/goal/set-goal.ts";
import type { JudgeRunView } from "./judge-runs.ts";
import { workFolderWithId } from "./people-only.ts";
import type { Runtime } from "./runtime.ts";

interface Asked {
  brief?: string;
  goal?: Goal;
}

interface JudgingPreview {
  images: number;
  brief: string;
  goal: Goal;
  isPairwise: boolean;
  looks: number;
  checked: number;
  skipped: string | null;
}

function judgeOf({ options }: Runtime): Judge {
  if (options.judge) return options.judge;
  throw new TiebreakError("conflict", "no-judge", "this server has no judge; start it with --judge PROVIDER/MODEL");
}

/** The judge opens the folder for itself, and the server follows its work as it does any judge's. */
async function jobIn(runtime: Runtime, id: string, { brief, goal }: Asked): Promise<Job> {
  const judge = judgeOf(runtime);
  const workDir = await workFolderWithId(runtime, id);
  const isBatch = (await runtime.batches.nameOf(id)) !== null;
  const wanted = goal ?? (isBatch ? await goalOf(runtime, await runtime.batches.open(id)) : undefined);
  const hashes = new FileHashes(runtime.options.directories);
  return jobFor(await surveyFolder(workDir, { brief, goal: wanted, hashes }), judge);
}

export async function previewJudging(runtime: Runtime, id: string, asked: Asked): Promise<JudgingPreview> {
  const { survey, expected, skipped } = await jobIn(runtime, id, asked);
  const { images, brief, goal, isPairwise } = survey;
  return { images: images.length, brief, goal, isPairwise, ...expected, skipped };
}

/** Makes the batch if need be, and answers while the judge goes on. Sending it twice starts one run. */
export async function startJudging(runtime: Runtime, actor: Actor, id: string, asked: Asked): Promise<JudgeRunView> {
  const latest = runtime.judgeRuns.latest(id);
  if (latest?.state === "running") return latest;
  const job = await jobIn(runtime, id, asked);
  const { survey, skipped, expected } = job;
  if (skipped) throw new TiebreakError("conflict", "not-judged", `the judge leaves this batch alone, since ${skipped}`);
  const own = await takeIn(survey);
  const batch = await runtime.batches.open(await runtime.batches.find(survey.workDir));
  if (asked.goal && !isDeepStrictEqual(asked.goal, await goalOf(runtime, batch)))
    await setGoal(runtime, actor, batch, asked.goal);

  const run = new Run(judgeOf(runtime));
  run.expected = expected.looks + expected.checked;
  const started = { batch: { id: batch.id, name: batch.name }, run, warnings: survey.warnings };
  const isStarted = runtime.judgeRuns.start(started, async () => {
    await judgeBatch(run, own, job);
    await runtime.batches.describe(batch.id);
  });
  const event = { type: "judge.started", model: run.judge.name, looks: run.expected } as const;
  if (isStarted) await runtime.changes.record({ actor, batchId: batch.id, events: [event] });
  return runtime.judgeRuns.latest(batch.id)!;
}
