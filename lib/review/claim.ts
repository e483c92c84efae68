import { randomInt, randomUUID } from "node:crypto";
import type { Actor } from "../accounts/actor.ts";
import type { Question } from "../contract/question.ts";
import { unlessTaken, type TaskRecord } from "../db/database.ts";
import type { Context, ServedBatch } from "./context.ts";
import { isOpen } from "./questions.ts";
import { decidingTasks, slotsFor } from "./rule.ts";
import { applyDirty } from "./write-rulings.ts";

function shuffled(images: readonly string[]): string[] {
  const remaining = [...images];
  return images.map(() => remaining.splice(randomInt(remaining.length), 1)[0]!);
}

/**
 * The votes decide a question that the folder leaves open. Either its ruling is on its way, or it was taken out of the
 * folder: withdrawn by a lead, or lost with an older copy. The folder is the record, so those votes no longer count.
 */
function reconcile(context: Context, batch: ServedBatch, question: Question, tasks: TaskRecord[]): Promise<boolean> {
  return batch.write(async (writer) => {
    await applyDirty(context, batch, writer);
    if (batch.journal.signoff || !isOpen(batch, question)) return false;
    const where = { id: { in: tasks.map((task) => task.id) }, state: "answered" };
    await context.db.task.updateMany({ where, data: { state: "void", slot: null } });
    return true;
  });
}

/** Makes a task of an open question, unless it has all the tasks it needs. `tasks` are those it has so far. */
export async function claim(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  question: Question,
  tasks: TaskRecord[],
): Promise<TaskRecord | null> {
  let others = tasks;
  if (decidingTasks(tasks).length > 0) {
    if (!(await reconcile(context, batch, question, tasks))) return null;
    others = tasks.filter((task) => task.state !== "answered");
  }
  for (let slot = 0; slot < slotsFor(); slot++) {
    if (others.some((task) => task.slot === slot)) continue;
    const data = {
      id: randomUUID(),
      batchId: batch.id,
      question: question.key,
      images: shuffled(question.images).join("|"),
      reviewerId: actor.id,
      reviewerName: actor.name,
      state: "open",
      slot,
      dealtAt: new Date(),
    };
    const task = await unlessTaken(context.db.task.create({ data }));
    if (task) return task;
  }
  return null;
}
