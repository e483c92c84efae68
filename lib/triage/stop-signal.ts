import type { Goal } from "../contract/goal.ts";
import { count } from "../contract/wording/count.ts";
import type { Met } from "./plan.ts";

/** How far a batch is from its goal. It names no image, so a reviewer may see it. */
export interface GoalProgress {
  goal: Goal;
  /** How the goal is met, or null while answers are needed. */
  met: Met;
  openPairs: number;
  openCycles: number;
  /** The questions on which the goal still hangs. `unplayed` are waiting pairs, and images that never met. */
  decisive: { pairs: number; cycles: number; unplayed: number };
  /** More images are level for the last seat than it can take. */
  deadHeat: boolean;
  /** The figures are from before the last votes, so `met` is null. */
  pending: boolean;
}

/** What a goal is about, to follow "the". */
export function goalName(goal: Goal): string {
  if (goal.kind === "everything") return "order";
  return goal.kind === "top" && goal.k > 1 ? `top ${goal.k}` : "winner";
}

/** The abstained pairs and cycles; and once the goal hangs on none of them, the other pairs that it needs. */
export function openQuestionCount({ openPairs, openCycles, decisive }: GoalProgress): number {
  return openPairs + openCycles + (decisive.pairs + decisive.cycles === 0 ? decisive.unplayed : 0);
}

/** The stop signal in a sentence, without its full stop. It says what kinds of question the goal hangs on. */
export function stopSignal({ goal, met, openPairs, decisive, deadHeat }: GoalProgress): string {
  const name = goalName(goal);
  if (met) return `The ${name} is settled${deadHeat ? ", in a dead heat" : ""}`;
  const kinds = [
    decisive.pairs > 0 && `${decisive.pairs.toLocaleString("en")} of ${count(openPairs, "open pair")}`,
    decisive.cycles > 0 && count(decisive.cycles, "cycle"),
    decisive.unplayed > 0 && `${count(decisive.unplayed, "pair")} not yet compared`,
  ].filter((kind) => kind !== false);
  return `${new Intl.ListFormat("en-GB").format(kinds)} can still change the ${name}`;
}

export const MEANING_OF_MET = {
  certain: "No answer to an open question can change the result",
  likely: "The open questions have at most a 5% chance of changing the result",
} as const;
