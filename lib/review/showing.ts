import { readFile } from "node:fs/promises";
import type { Actor } from "../accounts/actor.ts";
import { isTiebreakError, TiebreakError } from "../contract/error.ts";
import type { Batch } from "../folder/batch.ts";
import type { Located } from "../folder/locator.ts";
import { probeImage } from "../images/probe.ts";
import type { RenditionSize } from "../images/renditions.ts";
import type { Context, ServedBatch } from "./context.ts";
import { memoBy } from "./memo.ts";
import { imagesOf, ownTaskFacts } from "./task.ts";

export interface Picture {
  bytes: Uint8Array<ArrayBuffer>;
  type: string;
}

export interface Size {
  width: number;
  height: number;
}

const sizesOf = memoBy((_batch: Batch) => new Map<string, Size>());
const recordedFor = memoBy((_batch: Batch) => new Set<string>());

/** The message names no file, since a task is blind. */
export async function requireImage(batch: Batch, sha256: string): Promise<Located> {
  const image = await batch.images.find(sha256);
  if (!image) throw new TiebreakError("conflict", "image-changed", "the image is missing, or its file has changed");
  return image;
}

/** An image's upright size, or null if it cannot be shown. */
export async function sizeOf(batch: Batch, sha256: string): Promise<Size | null> {
  const image = await batch.images.find(sha256);
  if (!image) return null;
  const sizes = sizesOf(batch);
  try {
    if (!sizes.has(sha256)) sizes.set(sha256, await probeImage(image.path));
    return sizes.get(sha256)!;
  } catch (error) {
    if (isTiebreakError(error)) return null;
    throw error;
  }
}

export async function renderImage({ renditions }: Context, image: Located, size: RenditionSize): Promise<Picture> {
  const { path, type } = await renditions.get(image, size);
  return { bytes: await readFile(path), type };
}

async function recordShowing(
  { db }: Context,
  actor: Actor,
  batch: ServedBatch,
  sha256: string,
  taskId: string,
): Promise<void> {
  const showing = { userId: actor.id, batchId: batch.id, taskId, sha256 };
  await db.showing.upsert({ where: { userId_batchId_taskId_sha256: showing }, create: showing, update: { sha256 } });
}

/** Delivers an image to a lead, by hash, and records that they were shown it, unless as a thumbnail. */
export async function showImage(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  sha256: string,
  size: RenditionSize,
): Promise<Picture> {
  if (!batch.ledger.images.has(sha256) && !(await batch.images.find(sha256))) {
    throw new TiebreakError("not-found", "unknown-image", "this batch has no such image");
  }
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
  if (size !== "thumb") await recordShowing(context, actor, batch, sha256, task.id);
  return picture;
}
