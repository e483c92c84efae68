import { isDeepStrictEqual } from "node:util";
import type { Actor } from "../accounts/actor.ts";
import type { Goal } from "../contract/goal.ts";
import type { Context, ServedBatch } from "./context.ts";
import { ownGoal } from "./goal.ts";
import { recordDefaultGoal } from "./prepare-ruling.ts";
import { assertTakesDecisions } from "./vote.ts";

/** Gives a batch a goal of its own, or with null lets it follow the default again. */
export function setGoal(context: Context, actor: Actor, batch: ServedBatch, goal: Goal | null): Promise<void> {
  return batch.write(async (writer) => {
    if (isDeepStrictEqual(goal, ownGoal(batch))) return;
    assertTakesDecisions(batch);
    await writer.appendJournal([{ type: "goal", by: actor.name, goal }]);
    await recordDefaultGoal(context, batch, writer);
    context.batches.changed(batch);
  });
}
