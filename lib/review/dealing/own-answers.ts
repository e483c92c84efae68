import type { Actor } from "../../accounts/actor.ts";
import { isUnder } from "../../contract/batch-name.ts";
import { isStudyQuestion, STUDY_QUESTION } from "../../contract/study.ts";
import type { Vote } from "../../contract/vote.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import { visibleBatches } from "../listing/visible-batches.ts";
import type { ServedBatch } from "../served-batch.ts";
import { overriddenOf, type Overridden } from "../tasks/overridden.ts";
import { lastPicks } from "../tasks/rule.ts";
import { voteOf } from "../tasks/task.ts";
import { viewTask, type TaskView } from "./task-view.ts";

const IN_ONE_BATCH = 500;
/** Fewer, since each may mean opening another batch. */
const ACROSS_BATCHES = 30;

interface OwnAnswers {
  answers: { task: TaskView; vote: Vote; overridden?: Overridden }[];
}

async function viewAnswer(batch: ServedBatch, task: Task): Promise<OwnAnswers["answers"][number]> {
  return { task: await viewTask(batch, task), vote: voteOf(task)!, overridden: overriddenOf(batch, task) };
}

/** A reviewer's latest votes in one batch, overridden or not, oldest first. */
export async function ownAnswers({ db }: Context, actor: Actor, batch: ServedBatch): Promise<OwnAnswers> {
  const tasks = (await db.task.findMany({
    where: {
      reviewerId: actor.id,
      batchId: batch.id,
      state: { in: ["answered", "withdrawn"] },
      NOT: { question: { startsWith: STUDY_QUESTION } },
    },
    orderBy: { dealtAt: "desc" },
    take: IN_ONE_BATCH,
  })) as Task[];
  const answers = [];
  for (const task of lastPicks(tasks.reverse())) answers.push(await viewAnswer(batch, task));
  return { answers };
}

/** The same across the reviewer's batches, leaving out those that take no more votes. With `study`, only that one's. */
export async function ownAnswersEverywhere(context: Context, actor: Actor, study?: string): Promise<OwnAnswers> {
  const listed = (await visibleBatches(context, actor)).filter(
    ({ name, error }) => !error && isUnder(study ?? "", name),
  );
  const signoffs = new Map(listed.map(({ id, signoff }) => [id, signoff]));
  const isLive = ({ batchId, question }: Task): boolean =>
    signoffs.has(batchId) && (!signoffs.get(batchId) || isStudyQuestion(question));
  const question = study === undefined ? undefined : { startsWith: STUDY_QUESTION };
  const tasks = (await context.db.task.findMany({
    where: { reviewerId: actor.id, question, state: { in: ["answered", "withdrawn"] } },
    orderBy: { dealtAt: "desc" },
    take: ACROSS_BATCHES,
  })) as Task[];
  const answers = [];
  for (const task of lastPicks(tasks.filter(isLive).reverse())) {
    answers.push(await viewAnswer(await context.batches.open(task.batchId), task));
  }
  return { answers };
}
