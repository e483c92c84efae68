import type { Actor } from "../../accounts/actor.ts";
import { errorMessage, isTiebreakError, TiebreakError } from "../../contract/error.ts";
import { markArchived } from "../../folder/disk/archive-mark.ts";
import { deleteReceived } from "../../folder/transfer/received-batch.ts";
import type { Context } from "../context.ts";

interface Archived {
  /** How many were not so already. */
  changed: number;
  refused: { batch: string; message: string }[];
}

/** Archives batches, or brings them back. One that cannot take it, such as a read-only one, holds up no other. */
export async function archive(
  context: Context,
  actor: Actor,
  ids: readonly string[],
  isArchived: boolean,
): Promise<Archived> {
  const result: Archived = { changed: 0, refused: [] };
  for (const id of new Set(ids)) {
    try {
      const { name, workDir } = await context.batches.placeOf(id);
      if (!(await markArchived(workDir, isArchived))) continue;
      result.changed++;
      const type = isArchived ? "batch.archived" : "batch.brought-back";
      await context.changes.publish({ actor, batchId: id, events: [{ type, name }] });
    } catch (error) {
      if (!isTiebreakError(error)) throw error;
      result.refused.push({ batch: id, message: errorMessage(error) });
    }
  }
  return result;
}

/** `confirmed` must be the batch's name. Gives the files that stay. */
export async function deleteBatch(context: Context, actor: Actor, id: string, confirmed: string): Promise<string[]> {
  const { name, workDir } = await context.batches.placeOf(id);
  if (confirmed.normalize() !== name.normalize()) {
    throw new TiebreakError("conflict", "wrong-name", `this batch is called ${name}, so nothing was deleted`);
  }
  const left = await deleteReceived(workDir);
  await context.batches.forget(id);
  await context.changes.publish({ actor, batchId: null, events: [{ type: "batch.deleted", name }] });
  return left;
}
