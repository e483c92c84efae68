import type { Actor } from "../accounts/actor.ts";
import { TiebreakError } from "../contract/error.ts";
import type { RenditionSize } from "../contract/renditions.ts";
import type { TaskRecord } from "../db/database.ts";
import { gathered } from "../db/gathered.ts";
import type { Batch } from "../folder/batch/batch.ts";
import type { Context, ServedBatch } from "./context.ts";
import { imagesOf, ownTaskFacts, rememberTask } from "./dealing/task.ts";
import { memoBy } from "./memo.ts";
import { assertImageOf, renderImage, requireImage, type Picture } from "./served-image.ts";

const recordedFor = memoBy((_batch: Batch) => new Set<string>());

const recorderOf = memoBy(({ db }: Context) =>
  gathered(async (showings: Record<"userId" | "batchId" | "taskId" | "sha256", string>[]) => {
    await db.sql.insert("Showing", showings);
    return showings;
  }),
);

async function recordShowing(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sha256: string,
  taskId: string,
): Promise<void> {
  await recorderOf(context)({ userId: actor.id, batchId: batch.id, taskId, sha256 });
}

/** Delivers an image to a lead, by hash, and records that they were shown it, unless as a thumbnail. */
export async function showImage(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sha256: string,
  size: RenditionSize,
): Promise<Picture> {
  await assertImageOf(batch, sha256);
  const picture = await renderImage(context, await requireImage(batch, sha256), size);
  if (size === "thumb") return picture;
  const key = `${actor.id} ${sha256}`;
  if (!recordedFor(batch).has(key)) await recordShowing(context, actor, batch, sha256, "");
  recordedFor(batch).add(key);
  return picture;
}

/** Delivers an image of a task, by position. A thumbnail is too small to vote on, and does not count as shown. */
export async function showTaskImage(
  context: Context,
  actor: Actor,
  taskId: string,
  position: number,
  size: RenditionSize,
): Promise<Picture> {
  const task = await ownTaskFacts(context, actor, taskId);
  const sha256 = imagesOf(task)[position];
  if (!sha256) throw new TiebreakError("not-found", "unknown-image", "this task has no such image");
  const batch = await context.batches.open(task.batchId);
  const picture = await renderImage(context, await requireImage(batch, sha256), size);
  if (size === "thumb" || task.shown.has(sha256)) return picture;
  await recordShowing(context, actor, batch, sha256, task.id);
  task.shown.add(sha256);
  return picture;
}

/** Whether every image of a task was delivered to its reviewer. */
export async function wasShown(context: Context, task: TaskRecord): Promise<boolean> {
  const { length } = imagesOf(task);
  if (rememberTask(context, task).shown.size === length) return true;
  const where = { userId: task.reviewerId, batchId: task.batchId, taskId: task.id };
  return (await context.db.showing.count({ where })) >= length;
}
