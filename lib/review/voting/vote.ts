import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { isStudyQuestion } from "../../contract/study.ts";
import type { Vote } from "../../contract/vote.ts";
import { moveTasks, saveVote, type Task } from "../../db/tables/tasks.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { timeAfter, timelineOf } from "../../ranking/timeline.ts";
import type { Context } from "../context.ts";
import type { ReviewEvent } from "../review-event.ts";
import { writeRulings } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { requireImage } from "../served-image.ts";
import { afterUndo, afterVote } from "../tasks/after-vote.ts";
import { pairsIn } from "../tasks/decisions.ts";
import { newLease } from "../tasks/lease.ts";
import { overriddenOf, type Overridden } from "../tasks/overridden.ts";
import { wasShown } from "../tasks/showing.ts";
import { imagesOf, ownTask, voteOf } from "../tasks/task.ts";
import type { Ballot } from "../vote-store.ts";

interface Acknowledged {
  ok: true;
  seq: number;
  vote: Vote | null;
  overridden?: Overridden;
}

interface VoteOptions {
  /** A request whose `seq` is not above the last one changes nothing, so a late retry cannot bring back an undone vote. */
  seq?: number;
  insist?: boolean;
  /** The task's `seq` as the caller knows it. A different vote that was given since is then not overwritten. */
  basedOn?: number;
}

async function assertMayVote(context: Context, batch: Batch, task: Task, vote: Vote): Promise<void> {
  const images = imagesOf(task);
  if ((images.length === 2) !== (vote.pick !== undefined)) {
    const message = images.length === 2 ? "a pair takes a pick" : "a cycle takes an order, or accept";
    throw new TiebreakError("invalid", "wrong-vote", message);
  }
  for (const image of images) await requireImage(batch, image);
  if (!(await wasShown(context, task))) {
    throw new TiebreakError("conflict", "not-shown", "every image of the task must be fetched before a vote");
  }
}

function assertNotAnsweredElsewhere(task: Task, vote: Vote, basedOn = Infinity): void {
  if (task.vote === null || task.seq <= basedOn || task.vote === JSON.stringify(vote)) return;
  const message = "you have answered this question in another tab or on another device, and that answer stands";
  throw new TiebreakError("conflict", "answered-elsewhere", message, { vote: voteOf(task), seq: task.seq });
}

/** Excluding someone changes the state of their tasks, so only beside an open task is the actor's flag surely fresh. */
async function isExcluded({ db }: Context, actor: Actor, task: Task): Promise<boolean> {
  if (task.state === "open") return actor.excluded ?? false;
  return (await db.user.count({ where: { id: actor.id, excluded: true } })) > 0;
}

async function ballotFor(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  task: Task,
  vote: Vote | null,
  { seq = task.seq, insist = false, basedOn }: VoteOptions,
): Promise<Ballot> {
  const about = { task: task.id, images: imagesOf(task) };
  const ballot = (after: Task, event: ReviewEvent): Ballot => {
    return { actor, before: task, after: { ...after, seq }, event: after === task ? null : event };
  };
  if (!vote)
    return ballot(afterUndo(task, await newLease(context, batch)), {
      type: "vote.undone",
      ...about,
      vote: voteOf(task)!,
    });
  assertNotAnsweredElsewhere(task, vote, basedOn);
  await assertMayVote(context, batch, task, vote);
  // What a lead rules or withdraws on a pair has no bearing on a study's answer.
  const pairs = isStudyQuestion(task.question) ? [] : pairsIn(batch, about);
  const circumstances = {
    latest: timeAfter(pairs),
    withdrawnAt: about.images.length === 2 && pairs[0] ? timelineOf(pairs[0]).withdrawnAt : 0,
    isExcluded: await isExcluded(context, actor, task),
    insist,
  };
  return ballot(afterVote(task, vote, circumstances), { type: "vote.cast", ...about, vote, revises: voteOf(task) });
}

/** Sets a task's vote, or with null undoes it, and returns once the ruling is synced in the folder. */
export async function setVote(
  context: Context,
  actor: Actor,
  taskId: string,
  vote: Vote | null,
  options: VoteOptions = {},
): Promise<Acknowledged> {
  let task = await ownTask(context, actor, taskId);
  const batch = await context.batches.open(task.batchId);
  const isDrawn = isStudyQuestion(task.question);
  if (isDrawn) batch.assertWritable();
  else batch.assertTakesDecisions();
  if (options.seq === undefined || options.seq > task.seq) {
    const ballot = await ballotFor(context, actor, batch, task, vote, options);
    if (!(await context.storeVote(ballot))) return setVote(context, actor, taskId, vote, options);
    task = ballot.after;
  }
  // A retry must do this too: the first request may have died between the database and the folder.
  await writeRulings(context, batch);
  const unwritten = { batchId: batch.id, question: task.question };
  if (batch.journal.signoff && !isDrawn && (await context.db.dirtyQuestion.count({ where: unwritten })) > 0)
    batch.assertTakesDecisions();
  return { ok: true, seq: Math.max(0, task.seq), vote: voteOf(task), overridden: overriddenOf(batch, task) };
}

/** Puts a task aside for this reviewer. It rules nothing, and frees the question for others. */
export async function skipTask(context: Context, actor: Actor, taskId: string): Promise<void> {
  const task = await ownTask(context, actor, taskId);
  if (task.state === "answered") {
    throw new TiebreakError("conflict", "answered", "this task has a vote; undo it before skipping");
  }
  await moveTasks(context.db.sql, "skip", [task]);
  // The skip stands even if the folder has gone.
  const batch = await context.batches.open(task.batchId).catch(() => null);
  batch?.crowd.forget(task.question);
}

/** Undoes a skip. As after any undo, the task is the next that its reviewer gets. */
export async function undoSkip(context: Context, actor: Actor, taskId: string): Promise<void> {
  const task = await ownTask(context, actor, taskId);
  if (task.state !== "skipped") return;
  const leasedUntil = await newLease(context, await context.batches.open(task.batchId));
  await saveVote(context.db.sql, task, { ...task, state: "open", undoneAt: new Date(), leasedUntil });
}
