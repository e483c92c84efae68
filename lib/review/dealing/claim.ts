import { randomInt, randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import type { Question } from "../../contract/question.ts";
import type { TaskRecord } from "../../db/database.ts";
import type { Context, ServedBatch } from "../context.ts";
import { readSettingAfresh } from "../settings.ts";
import { RULE, tally, type Rule } from "../voting/rule.ts";
import { applyDirty } from "../voting/write-rulings.ts";
import { endLeases, isHeld, leaseEnd } from "./lease.ts";
import { isOpen } from "./questions.ts";
import { rememberTask, tasksOf } from "./task.ts";

/** Who asks for a task, and on what terms. */
export interface Claimant {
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
 * The votes decide a question that the folder leaves open. Either its ruling is on its way, or it was taken out of the
 * folder: withdrawn by a lead, or lost with an older copy. The folder is the record, so those votes no longer count.
 * False if the question turns out to be closed.
 */
function reconcile(context: Context, batch: ServedBatch, question: Question): Promise<boolean> {
  return batch.write(async (writer) => {
    // Read first, so that whatever made these votes decide is marked dirty by now, and is applied next.
    const { votes, deciding } = tally(
      await tasksOf(context, batch.id, [question.key]),
      await readSettingAfresh(context, RULE, batch),
    );
    await applyDirty(context, batch, writer);
    if (batch.journal.signoff || !isOpen(batch, question)) return false;
    const now = tally(await tasksOf(context, batch.id, [question.key]), await readSettingAfresh(context, RULE, batch));
    if (deciding.length === 0 || now.deciding.length === 0) return true;
    const where = { id: { in: votes.map((task) => task.id) }, state: "answered" };
    await context.db.task.updateMany({ where, data: { state: "void", slot: null } });
    return true;
  });
}

/** Whether reviewers hold a task for every vote that a question still wants. */
export function isFull({ rule }: Claimant, tasks: TaskRecord[]): boolean {
  const { wanted } = tally(tasks, rule);
  return wanted > 0 && tasks.filter(isHeld).length >= wanted;
}

/** What keeps a question from a reviewer, going by the tasks that it has; or null. */
export function obstacleTo({ actor, rule }: Claimant, tasks: TaskRecord[]): Obstacle | null {
  const { votes, deciding, wanted } = tally(tasks, rule);
  if (deciding.length > 0) return null;
  if (wanted === 0) return "disputed";
  if (votes.some((task) => task.reviewerId === actor.id)) return "awaiting";
  const held = tasks.filter(isHeld);
  return held.length >= wanted || held.some((task) => task.reviewerId === actor.id) ? "held" : null;
}

/** Null if somebody else got there first. Those who saw the same tasks try the same slot, and the database picks one. */
async function addTask(
  context: Context,
  claimant: Claimant,
  question: Question,
  tasks: TaskRecord[],
): Promise<TaskRecord | null> {
  const { actor, batch, rule, lease, decides } = claimant;
  let slot = 0;
  while (tasks.some((task) => task.slot === slot)) slot++;
  const task: TaskRecord = {
    id: randomUUID(),
    batchId: batch.id,
    question: question.key,
    images: shuffled(question.images).join("|"),
    reviewerId: actor.id,
    reviewerName: actor.name,
    state: "open",
    slot,
    dealtAt: new Date(),
    leasedUntil: leaseEnd(lease),
    decisive: tally(tasks, rule).decisive ?? decides(question),
    undoneAt: null,
    seq: -1,
    vote: null,
    votedAt: null,
  };
  if ((await context.db.sql.insert("Task", [task])) === 0) return null;
  rememberTask(context, task);
  return task;
}

/** Makes a task of an open question, unless it has all the tasks it needs. `tasks` are those it has so far. */
export async function claim(
  context: Context,
  claimant: Claimant,
  question: Question,
  tasks: TaskRecord[],
): Promise<TaskRecord | Obstacle | "closed"> {
  const { batch } = claimant;
  const obstacle = obstacleTo(claimant, tasks);
  if (obstacle) return obstacle;
  const abandoned = tasks.filter((task) => task.state === "open" && !isHeld(task));
  let { rule } = claimant;
  if (tally(tasks, rule).deciding.length > 0) {
    if (!(await reconcile(context, batch, question))) return "closed";
    rule = await readSettingAfresh(context, RULE, batch);
  } else if (abandoned.length > 0) {
    await endLeases(context, abandoned);
  } else {
    const task = await addTask(context, claimant, question, tasks);
    if (task) return task;
  }
  return claim(context, { ...claimant, rule }, question, await tasksOf(context, batch.id, [question.key]));
}
