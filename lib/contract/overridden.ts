/** What a reviewer is told when the folder does not go by their answer. It gives no other answer away. */
export const OVERRIDDEN_BY = {
  lead: "A lead has ruled otherwise, and that ruling stands above your answer.",
  own: "A later answer of yours says otherwise, and stands in place of this one.",
  outvoted: "Other people’s answers to this question decided it otherwise.",
  others: "Somebody else’s later answer says otherwise, and stands in place of yours.",
  import: "Votes that were imported say otherwise, and stand in place of your answer.",
  withdrawal: "A lead has withdrawn the answers on this pair, so yours no longer counts.",
} as const;

export type Overrider = keyof typeof OVERRIDDEN_BY;

/** Whether the answer would stand again if it were the latest. */
export function yieldsToInsisting(by: Overrider): boolean {
  return by !== "lead" && by !== "outvoted";
}
