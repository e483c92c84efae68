import type { Actor } from "../../accounts/actor.ts";
import { gatherStudy, type Fill, type Gathered, type GatherOptions } from "../../exchange/gather/gather-study.ts";
import { withOriginals } from "../../exchange/gather/receive-originals.ts";
import type { Upload } from "../../exchange/upload/receive-upload.ts";
import { fillBatch, fillPromptBatch } from "../../folder/creating/prompt-batch.ts";
import { noteReceived, wasReceived } from "../../folder/disk/received.ts";
import type { Context } from "../context.ts";
import { openRoundIfDue } from "../signoff/reopen.ts";

/** What came this way is noted, so that a batch that was made here can be deleted here. */
async function servedFill(context: Context): Promise<Fill> {
  const ids = new Map<string, string>();
  for (const { id } of await context.batches.list()) ids.set((await context.batches.placeOf(id)).workDir, id);
  return async ({ place, prompt, images, references }) => {
    const id = ids.get(place.workDir);
    const served = id === undefined ? null : await context.batches.open(id);
    const filled = await (served
      ? fillBatch(served, prompt, images, references)
      : fillPromptBatch(place, prompt, images, references));
    const copies = filled.copies.map(({ file, sha256 }) => [file, sha256] as const);
    if (copies.length > 0 && (place.isNew || wasReceived(place.workDir))) await noteReceived(place.workDir, copies);
    if (served) await openRoundIfDue(context, served);
    return filled;
  };
}

/** Makes a study of uploaded folders of images under a served directory, or adds them to one. */
export async function addToStudy(
  context: Context,
  /** The real paths of the study, and of the served directory in which the upload may wait. */
  places: { study: string; receiving: string },
  actor: Actor,
  upload: Upload,
  { folder, ...options }: GatherOptions & { folder: string },
): Promise<Gathered & { folder: string }> {
  const gathered = await withOriginals(places.receiving, upload, async (originals) =>
    gatherStudy(places.study, originals, options, await servedFill(context)),
  );
  const { added } = gathered;
  if (added.images + added.references > 0) {
    await context.changes.record({ actor, batchId: null, events: [{ type: "study.filled", folder, added }] });
  }
  return { folder, ...gathered };
}
