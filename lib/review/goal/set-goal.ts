import { isDeepStrictEqual } from "node:util";
import type { Actor } from "../../accounts/actor.ts";
import type { Goal } from "../../contract/goal.ts";
import type { Writer } from "../../folder/records/writer.ts";
import { recordedGoal } from "../../standing/batch-plan.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import type { Scope } from "../settings.ts";
import { GOAL, goalOf, ownGoal } from "./goal.ts";

/** Copies a server's default goal into the folder, so that `tiebreak status` finds the goal that people worked to. */
export async function recordDefaultGoal(context: Context, batch: ServedBatch, writer: Writer): Promise<void> {
  await recordInherited(batch, writer, await goalOf(context, batch));
}

/** The same for a batch that kept its goal while it was signed off: a default that was cleared meanwhile goes too. */
export async function followDefaultGoal(context: Context, batch: ServedBatch, writer: Writer): Promise<void> {
  await recordInherited(batch, writer, await context.settings.readAfresh(GOAL, batch));
}

async function recordInherited(batch: ServedBatch, writer: Writer, goal: Goal): Promise<void> {
  if (lacksInherited(batch, goal)) await writer.appendJournal([{ type: "goal", by: "default", goal, inherited: true }]);
}

function lacksInherited(batch: ServedBatch, goal: Goal): boolean {
  return !ownGoal(batch) && !batch.journal.signoff && !isDeepStrictEqual(goal, recordedGoal(batch));
}

/** Gives a batch a goal of its own, or with null lets it follow the default again. */
export function setGoal(context: Context, actor: Actor, batch: ServedBatch, goal: Goal | null): Promise<void> {
  return batch.commit(actor, async (writer) => {
    if (isDeepStrictEqual(goal, ownGoal(batch))) return;
    batch.assertTakesDecisions();
    await writer.appendJournal([{ type: "goal", by: actor.name, goal }]);
    await recordDefaultGoal(context, batch, writer);
  });
}

/** Sets or clears a scope's default, and brings the folders of the batches under review into line. */
export async function setDefaultGoal(
  context: Context,
  actor: Actor,
  scope: Scope,
  value: Goal | undefined,
): Promise<void> {
  const before = await context.settings.load(GOAL);
  await context.settings.write(actor, GOAL, scope, value);
  const after = await context.settings.load(GOAL);
  const answered = await context.db.task.groupBy({ by: ["batchId"], where: { state: "answered" } });
  const begun = new Set(answered.map(({ batchId }) => batchId));
  for (const { id, error, signoff, readOnly } of await context.batches.list()) {
    if (!begun.has(id) || error || signoff || readOnly) continue;
    const batch = await context.batches.open(id);
    // A default that was cleared would otherwise live on in the folder's copy of it.
    const goal = isDeepStrictEqual(before.of(batch), after.of(batch)) ? await goalOf(context, batch) : after.of(batch);
    if (!lacksInherited(batch, goal)) continue;
    await batch.commit(actor, (writer) => recordInherited(batch, writer, goal));
  }
}
