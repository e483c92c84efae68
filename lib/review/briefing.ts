import { TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import type { RenditionSize } from "../contract/renditions.ts";
import { textIn } from "../contract/verdict.ts";
import { lastSendBack, viewRequest } from "../folder/snapshot/round.ts";
import type { Context } from "./context.ts";
import type { ServedBatch } from "./served-batch.ts";
import { renderImage, sizeOfFile, type Picture, type Size } from "./served-image.ts";
import { referenceUrl } from "./urls.ts";

/** What the images are judged against. It names no candidate, so a reviewer may have it. */
export interface Briefing {
  brief: string;
  references: (Size & { file: string; label: string; url: string })[];
  /** What should change, while the last sign-off is a sending back. `round` is the one that it ended. */
  request: { round: number; text: string } | null;
}

/** With the files where they were last seen. A list of tasks must not look through the folder for each. */
export async function reviewerBriefingOf(batch: ServedBatch): Promise<Briefing> {
  const { locations } = batch.images;
  const references = locations.references.slice(0, LIMITS.referencesShown).map(async (reference) => {
    const { width = 0, height = 0 } = (await sizeOfFile(batch, reference)) ?? {};
    return {
      file: reference.file,
      label: reference.label,
      url: referenceUrl(batch.id, reference.sha256),
      width,
      height,
    };
  });
  const sentBack = lastSendBack(batch.journal);
  const text = sentBack && viewRequest(sentBack, locations)?.text;
  return {
    brief: textIn(batch.verdict?.brief),
    references: await Promise.all(references),
    request: text ? { round: sentBack.round, text } : null,
  };
}

export async function presentBriefing(batch: ServedBatch): Promise<Briefing> {
  await batch.images.recent();
  return reviewerBriefingOf(batch);
}

export async function showReference(
  context: Context,
  batch: ServedBatch,
  sha256: string,
  size: RenditionSize,
): Promise<Picture> {
  const reference = (await batch.images.recent()).references.find((other) => other.sha256 === sha256);
  if (!reference) throw new TiebreakError("not-found", "unknown-image", "this batch has no such reference");
  return renderImage(context, reference, size);
}
