import type { Actor } from "../../accounts/actor.ts";
import type { Vote } from "../../contract/vote.ts";
import type { Context, ServedBatch } from "../context.ts";
import { visibleBatches } from "../listing/visible-batches.ts";
import { viewTask, type TaskView } from "./task-view.ts";
import { voteOf } from "./task.ts";

const IN_ONE_BATCH = 500;
/** Fewer, since each may mean opening another batch. */
const ACROSS_BATCHES = 30;

export interface OwnAnswers {
  answers: { task: TaskView; vote: Vote }[];
}

/** A reviewer's latest standing votes in one batch, oldest first. */
export async function ownAnswers({ db }: Context, actor: Actor, batch: ServedBatch): Promise<OwnAnswers> {
  const tasks = await db.task.findMany({
    where: { reviewerId: actor.id, batchId: batch.id, state: "answered" },
    orderBy: { dealtAt: "desc" },
    take: IN_ONE_BATCH,
  });
  const answers = [];
  for (const task of tasks.reverse()) answers.push({ task: await viewTask(batch, task), vote: voteOf(task)! });
  return { answers };
}

/** The same across the reviewer's batches, leaving out those that take no more votes. */
export async function ownAnswersEverywhere(context: Context, actor: Actor): Promise<OwnAnswers> {
  const listed = await visibleBatches(context, actor);
  const live = new Set(listed.filter(({ error, signoff }) => !error && !signoff).map(({ id }) => id));
  const tasks = await context.db.task.findMany({
    where: { reviewerId: actor.id, state: "answered" },
    orderBy: { dealtAt: "desc" },
    take: ACROSS_BATCHES,
  });
  const answers = [];
  for (const task of tasks.filter(({ batchId }) => live.has(batchId)).reverse()) {
    answers.push({ task: await viewTask(await context.batches.open(task.batchId), task), vote: voteOf(task)! });
  }
  return { answers };
}
