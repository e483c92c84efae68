import { sum, type Evidence } from "./statistics/meetings.ts";
import { fitRatings } from "./statistics/ratings.ts";
import { sharesOf } from "./statistics/shares.ts";
import { reachOf } from "./statistics/student.ts";

/** Elo's scale: 400 points are odds of ten to one. */
const POINTS = 400 / Math.LN10;
export const AVERAGE_RATING = 1000;

/** What the judge, or people, say of one source. Both intervals are 95%. */
export interface Figure {
  /** Of its comparisons with other sources, a tie counting half. */
  share: number;
  interval: [number, number];
  /** Bradley-Terry, with the average source at 1000. */
  rating: number;
  /** Null with a single prompt, which says nothing of how prompts differ. */
  ratingInterval: [number, number] | null;
  comparisons: number;
  prompts: number;
}

export const rounded = (value: number, digits = 4): number => Number(value.toFixed(digits));

/** By the sources' numbers; null for one without a comparison. */
export function figuresOf(evidence: Evidence): (Figure | null)[] {
  const ratings = fitRatings(evidence);
  return sharesOf(evidence, ratings).map((found, source) => {
    if (!found) return null;
    const prompts = evidence.promptsOf[source]!;
    const rating = AVERAGE_RATING + POINTS * ratings.values[source]!;
    const reach = POINTS * reachOf(prompts - 1) * ratings.errors[source]!;
    return {
      share: rounded(found.share),
      interval: [rounded(found.interval[0]), rounded(found.interval[1])],
      rating: rounded(rating, 1),
      ratingInterval: prompts < 2 ? null : [rounded(rating - reach, 1), rounded(rating + reach, 1)],
      comparisons: Math.round(sum(evidence.games[source]!)),
      prompts,
    };
  });
}
