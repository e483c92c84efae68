import { Evidence, PromptMeetings, zeros, type Meeting } from "./meetings.ts";

/** The judge's weight starts here, and moves to what the answers show as they come to outnumber `PRIOR_ANSWERS`. */
const PRIOR_WEIGHT = 0.5;
const PRIOR_ANSWERS = 30;
/** About the variance of the judge's score on one pair. */
const USUAL_VARIANCE = 0.15;

/** An answer on a pair of images from sources `a` and `b`. Scores are source a's. */
export interface DrawnAnswer {
  a: number;
  b: number;
  score: number;
  /** The judge's score on that pair, or 0.5 if it has none. */
  predicted: number;
  /** The inverse of its chance to be drawn, scaled so that the answers average 1. */
  weight: number;
}

export interface DrawnPrompt {
  /** Every pair that could be drawn, as a game with the judge's score, or with 0.5 if it has none. */
  predicted: readonly Meeting[];
  answers: readonly DrawnAnswer[];
}

/**
 * Prediction-powered inference (Angelopoulos, Bates, Fannjiang, Jordan and Zrnic, 2023): where the judge scores the drawn
 * pairs above all pairs, the draw flattered that source, and so much is taken off people's score. That adds no bias,
 * however wrong the judge is. Its weight is the slope of the answers on the judge's scores, as in their PPI++.
 */
export function correctedEvidence(
  size: number,
  prompts: readonly DrawnPrompt[],
): { evidence: Evidence; weight: number } {
  const [pairs, predictedWins, answered] = [zeros(size), zeros(size), zeros(size)];
  const add = (table: Float64Array[], a: number, b: number, forA: number, forB: number): void => {
    table[a]![b]! += forA;
    table[b]![a]! += forB;
  };
  const answers = prompts.flatMap((prompt) => prompt.answers);
  for (const { predicted } of prompts) {
    for (const { a, b, games, wins } of predicted) {
      add(pairs, a, b, games, games);
      add(predictedWins, a, b, wins, games - wins);
    }
  }
  for (const { a, b, weight } of answers) add(answered, a, b, weight, weight);
  const usual = (a: number, b: number): number => predictedWins[a]![b]! / pairs[a]![b]!;

  let variance = PRIOR_ANSWERS * USUAL_VARIANCE;
  let covariance = PRIOR_WEIGHT * variance;
  for (const { a, b, score, predicted } of answers) {
    const above = predicted - usual(a, b);
    covariance += above * (score - usual(a, b));
    variance += above ** 2;
  }
  const slope = Math.min(1, Math.max(0, covariance / variance));

  const meetings = new PromptMeetings(size);
  const corrected = prompts.map((prompt) => {
    for (const { a, b, score, predicted, weight } of prompt.answers)
      meetings.add(a, b, weight, weight * score, -slope * weight * (predicted - usual(a, b)));
    // These sum to nothing. They carry into the intervals how the judge's own figure varies from prompt to prompt.
    for (const { a, b, games, wins } of prompt.predicted) {
      const sampled = answered[a]![b]! / pairs[a]![b]!;
      if (sampled > 0) meetings.add(a, b, 0, 0, slope * sampled * (wins - games * usual(a, b)));
    }
    return meetings.take();
  });
  return { evidence: new Evidence(size, corrected, pairs), weight: slope };
}
