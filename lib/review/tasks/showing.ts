import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { RenditionSize } from "../../contract/renditions.ts";
import { countShowings, recordShowing } from "../../db/tables/showings.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { assertImageOf, renderImage, requireImage, type Picture } from "../served-image.ts";
import { imagesOf, ownTask } from "./task.ts";

/** Delivers an image to a lead, by hash, and records that they were shown it, unless as a thumbnail. */
export async function showImage(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sha256: string,
  size: RenditionSize,
  isDelivered: boolean,
): Promise<Picture> {
  await assertImageOf(batch, sha256);
  const picture = await renderImage(context, await requireImage(batch, sha256), size);
  if (isDelivered && size !== "thumb")
    await recordShowing(context.db.sql, { userId: actor.id, batchId: batch.id, taskId: "", sha256 });
  return picture;
}

/** Delivers an image of a task, by position. A thumbnail is too small to vote on, and does not count as shown. */
export async function showTaskImage(
  context: Context,
  actor: Actor,
  taskId: string,
  position: number,
  size: RenditionSize,
  isDelivered: boolean,
): Promise<Picture> {
  const task = await ownTask(context, actor, taskId);
  const sha256 = imagesOf(task)[position];
  if (!sha256) throw new TiebreakError("not-found", "unknown-image", "this task has no such image");
  const batch = await context.batches.open(task.batchId);
  const picture = await renderImage(context, await requireImage(batch, sha256), size);
  if (isDelivered && size !== "thumb")
    await recordShowing(context.db.sql, { userId: actor.id, batchId: batch.id, taskId, sha256 });
  return picture;
}

/** Whether every image of a task was delivered to its reviewer. */
export async function wasShown(context: Context, task: Task): Promise<boolean> {
  const where = { userId: task.reviewerId, batchId: task.batchId, taskId: task.id };
  return (await countShowings(context.db.sql, where)) >= imagesOf(task).length;
}
