import type { Goal } from "../contract/goal.ts";
import type { Context, ServedBatch } from "./context.ts";
import { goalOf } from "./goal.ts";
import { countOpen } from "./questions.ts";

export interface Settlement {
  goal: Goal;
  /** How the goal is met, or null while answers are needed. */
  met: "certain" | "likely" | null;
}

/** Worked out from the current games. */
export async function settlementOf(context: Context, batch: ServedBatch): Promise<Settlement> {
  const { openPairs, openCycles } = countOpen(batch);
  return { goal: await goalOf(context, batch), met: openPairs + openCycles === 0 ? "certain" : null };
}

export async function isSettled(context: Context, batch: ServedBatch): Promise<boolean> {
  return (await settlementOf(context, batch)).met !== null;
}
