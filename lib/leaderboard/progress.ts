import type { StudyGoal } from "../contract/study.ts";
import { count } from "../contract/wording/count.ts";
import { select } from "./selection.ts";
import { drawnLeader, type Standings } from "./standings.ts";
import type { StudyBatch } from "./tally.ts";

export const STUDY_STAGES = ["asking", "apart", "spent"] as const;

/** How far the goal "which source is best" has come. It names no source, so a reviewer may see it. */
export interface StudyProgress extends StudyGoal {
  answers: number;
  /** `apart` once people's answers set the leader apart from every other source; `spent` once the budget is. */
  stage: (typeof STUDY_STAGES)[number];
  headline: string;
}

/**
 * Only answers that were drawn for the goal count towards it, and never the judge or imported votes. `known` spares the
 * work, where the caller has the unfiltered standings by the goal's tag.
 */
export function progressOf(
  batches: readonly StudyBatch[],
  { by, budget }: StudyGoal,
  known?: Standings,
): StudyProgress {
  const isBegun = batches.some((batch) => batch.answers.some(({ tag }) => tag === by));
  const selection = select(batches, { by });
  const { answers, isApart } = !isBegun
    ? { answers: 0, isApart: false }
    : known
      ? { answers: known.counts.drawn, isApart: known.basis === "drawn" && known.leader !== null }
      : drawnLeader(selection);
  const stage = isApart ? "apart" : answers >= budget ? "spent" : "asking";
  const headlines = {
    apart: `The best source is known, after ${count(answers, "answer")}.`,
    spent: `The budget of ${count(budget, "answer")} is spent, and no source is shown to be best.`,
    asking: `Which source is best? ${answers.toLocaleString("en")} of at most ${count(budget, "answer")} given.`,
  };
  return { by, budget, answers, stage, headline: headlines[stage] };
}
