import { isDeepStrictEqual } from "node:util";
import type { Actor } from "../../accounts/actor.ts";
import type { Goal } from "../../contract/goal.ts";
import type { Context, ServedBatch } from "../context.ts";
import { recordDefaultGoal } from "../voting/prepare-ruling.ts";
import { goalOf, ownGoal, recordedGoal } from "./goal.ts";

/** Gives a batch a goal of its own, or with null lets it follow the default again. */
export function setGoal(context: Context, actor: Actor, batch: ServedBatch, goal: Goal | null): Promise<void> {
  return batch.write(async (writer) => {
    if (isDeepStrictEqual(goal, ownGoal(batch))) return;
    batch.assertTakesDecisions();
    await writer.appendJournal([{ type: "goal", by: actor.name, goal }]);
    await recordDefaultGoal(context, batch, writer);
    context.batches.changed(batch);
  });
}

/** After a default has changed: brings the folders of the batches under review into line. Others stay untouched. */
export async function recordDefaultGoals(context: Context): Promise<void> {
  const answered = await context.db.task.groupBy({ by: ["batchId"], where: { state: "answered" } });
  const begun = new Set(answered.map(({ batchId }) => batchId));
  for (const { id, error, signoff, readOnly } of await context.batches.list()) {
    if (!begun.has(id) || error || signoff || readOnly) continue;
    const batch = await context.batches.open(id);
    if (isDeepStrictEqual(await goalOf(context, batch), recordedGoal(batch))) continue;
    await batch.write((writer) => recordDefaultGoal(context, batch, writer));
    context.batches.changed(batch);
  }
}
