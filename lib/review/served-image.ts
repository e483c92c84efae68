import { readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isTiebreakError, TiebreakError } from "../contract/error.ts";
import type { RenditionSize } from "../contract/renditions.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { findComposite } from "../folder/batch/composites.ts";
import type { Located } from "../folder/search/locator.ts";
import { probeImage } from "../images/probe.ts";
import type { Pair } from "../ranking/pair.ts";
import type { Context } from "./context.ts";
import type { ServedBatch } from "./served-batch.ts";

export interface Picture {
  bytes: Uint8Array<ArrayBuffer>;
  type: string;
}

export interface Size {
  width: number;
  height: number;
  /** Over 1 for an animation. */
  frames?: number;
}

/** A file this small, as any thumbnail is, is read sooner than the work could be handed to another thread. */
const READ_AT_ONCE = 128 * 1024;

export async function assertImageOf(batch: Batch, sha256: string): Promise<void> {
  if (batch.ledger.images.has(sha256) || (await batch.images.find(sha256))) return;
  throw new TiebreakError("not-found", "unknown-image", "this batch has no such image");
}

/** The message names no file, since a task is blind. */
export async function requireImage(batch: Batch, sha256: string): Promise<Located> {
  const image = await batch.images.findAtRest(sha256);
  if (image === "changing") {
    throw new TiebreakError("unavailable", "image-changing", "the image's file is being written just now; try again");
  }
  if (!image) throw new TiebreakError("conflict", "image-changed", "the image is missing, or its file has changed");
  return image;
}

/** An image's upright size, or null if it cannot be shown. */
export async function sizeOf(batch: ServedBatch, sha256: string): Promise<Size | null> {
  const image = await batch.images.find(sha256);
  return image && sizeOfFile(batch, image);
}

export async function sizeOfFile({ sizes }: ServedBatch, image: Located): Promise<Size | null> {
  const { sha256 } = image;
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
  return { bytes: statSync(path).size <= READ_AT_ONCE ? readFileSync(path) : await readFile(path), type };
}

/** What the judge saw of a pair in one order. */
export async function renderComposite(context: Context, batch: Batch, pair?: Pair, order?: string): Promise<Picture> {
  const composite = pair && (order === "1" || order === "2") && (await findComposite(batch, pair, order));
  if (!composite) throw new TiebreakError("not-found", "unknown-image", "the folder holds no such composite");
  return renderImage(context, composite, "view");
}
