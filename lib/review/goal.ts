import { DEFAULT_GOAL, goalSchema, type Goal } from "../contract/goal.ts";
import type { Context, ServedBatch } from "./context.ts";
import { readSetting, type Setting } from "./settings.ts";

export const GOAL: Setting<Goal> = { name: "goal", schema: goalSchema, initial: DEFAULT_GOAL };

export function goalOf(context: Context, batch: ServedBatch): Promise<Goal> {
  return readSetting(context, GOAL, batch);
}
