import { count } from "../contract/count.ts";
import type { StudyGoal } from "../contract/study.ts";
import { select } from "./selection.ts";
import { drawnLeader } from "./standings.ts";
import type { StudyBatch } from "./tally.ts";

export const STUDY_STAGES = ["asking", "apart", "spent"] as const;

/** How far the goal "which source is best" has come. It names no source, so a reviewer may see it. */
export interface StudyProgress extends StudyGoal {
  answers: number;
  /** `apart` once people's answers set the leader apart from every other source; `spent` once the budget is. */
  stage: (typeof STUDY_STAGES)[number];
  headline: string;
}

/** Only answers that were drawn for the goal count towards it, and never the judge or imported votes. */
export function progressOf(batches: readonly StudyBatch[], { by, budget }: StudyGoal): StudyProgress {
  const drawn = batches.map((batch) => ({ ...batch, answers: batch.answers.filter(({ tag }) => tag === by) }));
  const { answers, isApart } = drawnLeader(select(drawn, { by }));
  const stage = isApart ? "apart" : answers >= budget ? "spent" : "asking";
  const headlines = {
    apart: `The best source is known, after ${count(answers, "answer")}.`,
    spent: `The budget of ${count(budget, "answer")} is spent, and no source is shown to be best.`,
    asking: `Which source is best? ${answers.toLocaleString("en")} of at most ${count(budget, "answer")} given.`,
  };
  return { by, budget, answers, stage, headline: headlines[stage] };
}
