import type { Actor } from "../accounts/actor.ts";
import { audit } from "../accounts/audit.ts";
import { TiebreakError } from "../contract/error.ts";
import type { Vote } from "../contract/vote.ts";
import type { TaskRecord } from "../db/database.ts";
import type { Batch } from "../folder/batch.ts";
import type { Context, ServedBatch } from "./context.ts";
import { newLease } from "./lease.ts";
import { requireImage } from "./showing.ts";
import { imagesOf, ownTask, voteOf, type TaskState } from "./task.ts";
import { writeRulings } from "./write-rulings.ts";

export interface Acknowledged {
  ok: true;
  seq: number;
  vote: Vote | null;
}

export function assertTakesDecisions(batch: Batch): void {
  batch.assertWritable();
  if (batch.journal.signoff) {
    throw new TiebreakError("conflict", "signed-off", "this batch is signed off; a lead must reopen it first");
  }
}

async function assertMayVote({ db }: Context, batch: Batch, task: TaskRecord, vote: Vote): Promise<void> {
  const images = imagesOf(task);
  if ((images.length === 2) !== (vote.pick !== undefined)) {
    const message = images.length === 2 ? "a pair takes a pick" : "a cycle takes an order, or accept";
    throw new TiebreakError("invalid", "wrong-vote", message);
  }
  for (const image of images) await requireImage(batch, image);
  const shown = await db.showing.count({ where: { userId: task.reviewerId, batchId: task.batchId, taskId: task.id } });
  if (shown < images.length) {
    throw new TiebreakError("conflict", "not-shown", "every image of the task must be fetched before a vote");
  }
}

/** Excluding someone changes the state of their tasks, so only beside an open task is the actor's flag surely fresh. */
async function isExcluded({ db }: Context, actor: Actor, task: TaskRecord): Promise<boolean> {
  if (task.state === "open") return actor.excluded ?? false;
  return (await db.user.count({ where: { id: actor.id, excluded: true } })) > 0;
}

/** The columns that a vote or an undo changes, or null if the task says that already. */
async function changeFor(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  task: TaskRecord,
  vote: Vote | null,
): Promise<(Partial<TaskRecord> & { state: TaskState; vote: string | null }) | null> {
  const now = new Date();
  if (!vote) {
    if (task.vote === null) return null;
    return { state: "open", vote: null, votedAt: null, undoneAt: now, leasedUntil: await newLease(context, batch) };
  }
  const state = (await isExcluded(context, actor, task)) ? "excluded" : "answered";
  const text = JSON.stringify(vote);
  if (task.state === state) return text === task.vote ? null : { state, vote: text };
  return { state, vote: text, votedAt: now, undoneAt: null };
}

/** False if another request changed the task first. */
async function store(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  task: TaskRecord,
  { vote, seq }: { vote: Vote | null; seq: number },
): Promise<boolean> {
  const change = await changeFor(context, actor, batch, task, vote);
  return context.db.$transaction(async (tx) => {
    const where = { id: task.id, seq: task.seq, vote: task.vote, state: task.state };
    const { count } = await tx.task.updateMany({ where, data: { seq, ...change } });
    if (count === 1 && change) {
      const { batchId, question } = task;
      await tx.vote.createMany({ data: [{ taskId: task.id, vote: change.vote, at: new Date() }] });
      await tx.dirtyQuestion.createMany({ data: [{ batchId, question }] });
      await audit(tx, actor, { action: vote ? "Vote" : "Undo a vote", batchId, detail: { task: task.id, ...vote } });
    }
    return count === 1;
  });
}

/**
 * Sets a task's vote, or with null undoes it, and returns once the ruling is synced in the folder. A request whose
 * `seq` is not above the last one changes nothing, so a late retry cannot bring back an undone vote.
 */
export async function setVote(
  context: Context,
  actor: Actor,
  taskId: string,
  vote: Vote | null,
  seq?: number,
): Promise<Acknowledged> {
  const task = await ownTask(context, actor, taskId);
  const batch = await context.batches.open(task.batchId);
  assertTakesDecisions(batch);
  const isLate = seq !== undefined && seq <= task.seq;
  if (!isLate) {
    if (vote) await assertMayVote(context, batch, task, vote);
    const isStored = await store(context, actor, batch, task, { vote, seq: seq ?? task.seq });
    if (!isStored) return setVote(context, actor, taskId, vote, seq);
  }
  // A retry must do this too: the first request may have died between the database and the folder.
  await writeRulings(context, batch);
  const unwritten = { batchId: batch.id, question: task.question };
  if (batch.journal.signoff && (await context.db.dirtyQuestion.count({ where: unwritten })) > 0)
    assertTakesDecisions(batch);
  const taken = isLate ? { seq: task.seq, vote: voteOf(task) } : { seq: seq ?? task.seq, vote };
  return { ok: true, ...taken, seq: Math.max(0, taken.seq) };
}

/** Puts a task aside for this reviewer. It rules nothing, and frees the question for others. */
export async function skipTask(context: Context, actor: Actor, taskId: string): Promise<void> {
  const task = await ownTask(context, actor, taskId);
  if (task.state === "answered") {
    throw new TiebreakError("conflict", "answered", "this task has a vote; undo it before skipping");
  }
  await context.db.task.updateMany({ where: { id: task.id, state: "open" }, data: { state: "skipped", slot: null } });
}
