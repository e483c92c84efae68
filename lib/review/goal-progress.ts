import type { Goal } from "../contract/goal.ts";
import type { Context, ServedBatch } from "./context.ts";
import { countOpen } from "./questions.ts";
import { settlementOf } from "./settled.ts";

/** How far a batch is from its goal. It names no image, so a reviewer may see it. */
export interface GoalProgress {
  goal: Goal;
  met: "certain" | "likely" | null;
  openPairs: number;
  openCycles: number;
  decisive: { pairs: number; cycles: number; unplayed: number };
  deadHeat: boolean;
  pending: boolean;
}

export async function goalProgress(context: Context, batch: ServedBatch): Promise<GoalProgress> {
  const { goal, met } = await settlementOf(context, batch);
  const open = countOpen(batch);
  const decisive = { pairs: open.openPairs, cycles: open.openCycles, unplayed: 0 };
  return { goal, met, ...open, decisive, deadHeat: false, pending: false };
}
