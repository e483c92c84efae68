import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { Vote } from "../../contract/vote.ts";
import type { TaskRecord } from "../../db/database.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Context } from "../context.ts";
import { heldLately } from "../dealing/held-lately.ts";
import { imagesOf, ownTask, voteOf } from "../dealing/task.ts";
import { requireImage } from "../served-image.ts";
import { wasShown } from "../showing.ts";
import { storeVote } from "./store-vote.ts";
import { writeRulings } from "./write-rulings.ts";

export interface Acknowledged {
  ok: true;
  seq: number;
  vote: Vote | null;
}

async function assertMayVote(context: Context, batch: Batch, task: TaskRecord, vote: Vote): Promise<void> {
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
  batch.assertTakesDecisions();
  const isLate = seq !== undefined && seq <= task.seq;
  if (!isLate) {
    if (vote) await assertMayVote(context, batch, task, vote);
    const isStored = await storeVote(context, batch, { actor, task, vote, seq: seq ?? task.seq });
    if (!isStored) return setVote(context, actor, taskId, vote, seq);
  }
  // A retry must do this too: the first request may have died between the database and the folder.
  await writeRulings(context, batch);
  const unwritten = { batchId: batch.id, question: task.question };
  if (batch.journal.signoff && (await context.db.dirtyQuestion.count({ where: unwritten })) > 0)
    batch.assertTakesDecisions();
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
  // The skip stands even if the folder has gone.
  const batch = await context.batches.open(task.batchId).catch(() => null);
  if (batch) heldLately(batch).forget(task.question);
}
