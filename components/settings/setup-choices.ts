import type { Setup } from "@/lib/api/client/team";

export const RULES: Record<Setup["rule"], string> = {
  one: "One vote",
  agreement: "Two votes that agree",
  "agreement-on-goal": "Agreement where the goal hangs on it",
};

export const GOALS: Record<Setup["goal"]["kind"], string> = {
  winner: "The winner",
  top: "The top few",
  everything: "Everything",
};

export const AUDIENCES = { everyone: "Everyone", chosen: "Chosen people" };

export const LEASES = [60, 120, 300, 900, 3600];

export function describeGoal(goal: Setup["goal"]): string {
  return goal.kind === "top" ? `The top ${goal.k}` : GOALS[goal.kind];
}

export function describeLease(seconds: number): string {
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

const SPOT_CHECKS = [0, 0.05, 0.1, 0.2, 0.5];

export function describeSpotChecks(share: number): string {
  return share === 0 ? "None" : `1 question in ${Number((1 / share).toFixed(1))}`;
}

/** The usual shares, and the one that is set. */
export function spotCheckChoices(current: number): [number, string][] {
  return [...new Set([...SPOT_CHECKS, current])]
    .sort((x, y) => x - y)
    .map((share) => [share, describeSpotChecks(share)]);
}

export const SPOT_CHECKS_LABEL = "Also check the judge’s decisions";
