import { randomInt, randomUUID } from "node:crypto";
import { SERVER, type Actor } from "../../accounts/actor.ts";
import type { Question } from "../../contract/question.ts";
import { dropExpiredTasks, insertTask, moveTasks, tasksOfQuestions, type Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import { applyDirty, applyVotes } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { isLeased, leaseEnd } from "../tasks/lease.ts";
import { RULE, tally, type Rule } from "../tasks/rule.ts";
import { isOpen } from "./questions.ts";

/** Who asks for a task, and on what terms. */
export interface Claimant {
  /** The last task in hand. A hand is in the order of its times, so two must not share one. */
  after?: Task;
  actor: Actor;
  batch: ServedBatch;
  rule: Rule;
  /** In seconds. */
  lease: number;
  /** Whether the goal hangs on a question. */
  decides: (question: Question) => boolean;
}

/** Why an open question is not for this reviewer: others have it, it needs others' votes, or it needs the lead's. */
export type Obstacle = "held" | "awaiting" | "disputed";

function shuffled(images: readonly string[]): string[] {
  const remaining = [...images];
  return images.map(() => remaining.splice(randomInt(remaining.length), 1)[0]!);
}

/**
 * The votes decide a question that the folder leaves open. Either its ruling is yet to be written, or the folder has a
 * withdrawal from elsewhere; it is the record, so those votes no longer count. A ruling that the folder has lost is
 * left to a lead. False if the question is closed after all.
 */
function reconcile(context: Context, batch: ServedBatch, question: Question): Promise<boolean> {
  return batch.commit(SERVER, async (writer) => {
    await applyDirty(context, batch, writer);
    if (batch.journal.signoff || !isOpen(batch, question)) return false;
    if (batch.copy.lost.covers(question.images)) return true;
    const [votes] = await applyVotes(context, batch, writer, [question.key]);
    if (!isOpen(batch, question)) return false;
    if (votes!.deciding.length > 0) await moveTasks(context.db.sql, "withdraw", votes!.tasks);
    return true;
  });
}

/** Whether reviewers hold a task for every vote that a question still wants. */
export function isFull({ rule }: Claimant, tasks: Task[]): boolean {
  const { wanted } = tally(tasks, rule);
  return wanted > 0 && tasks.filter(isLeased).length >= wanted;
}

/** What keeps a question from a reviewer, going by the tasks that it has; or null. */
export function obstacleTo({ actor, rule }: Claimant, tasks: Task[]): Obstacle | null {
  const { votes, deciding, wanted } = tally(tasks, rule);
  if (deciding.length > 0) return null;
  if (wanted === 0) return "disputed";
  if (votes.some((task) => task.reviewerId === actor.id)) return "awaiting";
  const leased = tasks.filter(isLeased);
  return leased.length >= wanted || leased.some((task) => task.reviewerId === actor.id) ? "held" : null;
}

/** Those who saw the same `tasks` of a question try the same slot, and the database picks one. */
export function newTask(
  { actor, batch, lease, after }: Pick<Claimant, "actor" | "batch" | "lease" | "after">,
  question: Pick<Question, "key" | "images">,
  tasks: readonly Task[],
  decisive: boolean,
): Task {
  let slot = 0;
  while (tasks.some((task) => task.slot === slot)) slot++;
  return {
    id: randomUUID(),
    batchId: batch.id,
    question: question.key,
    images: shuffled(question.images).join("|"),
    reviewerId: actor.id,
    reviewerName: actor.name,
    state: "open",
    slot,
    dealtAt: new Date(Math.max(Date.now(), Number(after?.dealtAt ?? 0) + 1)),
    leasedUntil: leaseEnd(lease),
    decisive,
    undoneAt: null,
    seq: -1,
    vote: null,
    votedAt: null,
    pickedAt: null,
    revealed: false,
    blind: true,
  };
}

/** Null if somebody else got there first. */
async function addTask(context: Context, claimant: Claimant, question: Question, tasks: Task[]): Promise<Task | null> {
  const task = newTask(claimant, question, tasks, tally(tasks, claimant.rule).decisive ?? claimant.decides(question));
  return (await insertTask(context.db.sql, task)) ? task : null;
}

/** Makes a task of an open question, unless it has all the tasks it needs. `tasks` are those it has so far. */
export async function claim(
  context: Context,
  claimant: Claimant,
  question: Question,
  tasks: Task[],
): Promise<Task | Obstacle | "closed"> {
  const { batch } = claimant;
  const obstacle = batch.copy.lost.covers(question.images) ? "disputed" : obstacleTo(claimant, tasks);
  if (obstacle) return obstacle;
  let { rule } = claimant;
  if (tally(tasks, rule).deciding.length > 0) {
    if (!(await reconcile(context, batch, question))) return "closed";
    rule = await context.settings.readAfresh(RULE, batch);
  } else if (tasks.some((task) => task.state === "open" && !isLeased(task))) {
    await dropExpiredTasks(context.db.sql, batch.id, question.key);
  } else {
    const task = await addTask(context, claimant, question, tasks);
    if (task) return task;
  }
  return claim(
    context,
    { ...claimant, rule },
    question,
    await tasksOfQuestions(context.db.sql, batch.id, [question.key]),
  );
}
