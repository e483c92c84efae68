import { percent } from "../contract/wording/percent.ts";
import { AVERAGE_RATING, type Figure } from "./figures.ts";
import type { LeaderboardRow } from "./standings.ts";

// What the page's chart and the report's have in common.

export type Measure = "share" | "rating";

const RATING_STEP = 100;

export interface Scale {
  /** The left end, the middle and the right end. */
  labels: [string, string, string];
  /** Where a figure and its interval lie, in percent of the chart's width. */
  place(figure: Figure): { at: number; from: number; to: number };
}

export function scaleOf(rows: readonly LeaderboardRow[], measure: Measure): Scale {
  if (measure === "share") {
    return {
      labels: ["0%", "50%", "100%"],
      place: ({ share, interval }) => ({ at: 100 * share, from: 100 * interval[0], to: 100 * interval[1] }),
    };
  }
  const figures = rows.flatMap(({ judge, people }) => [judge ?? [], people ?? []].flat());
  const furthest = Math.max(
    1,
    ...figures
      .flatMap(({ rating, ratingInterval }) => ratingInterval ?? rating)
      .map((end) => Math.abs(end - AVERAGE_RATING)),
  );
  const reach = RATING_STEP * Math.ceil(furthest / RATING_STEP);
  const placeOf = (rating: number): number => 50 + (50 * (rating - AVERAGE_RATING)) / reach;
  return {
    labels: [`${AVERAGE_RATING - reach}`, `${AVERAGE_RATING}`, `${AVERAGE_RATING + reach}`],
    place: ({ rating, ratingInterval }) => ({
      at: placeOf(rating),
      from: ratingInterval ? placeOf(ratingInterval[0]) : 0,
      to: ratingInterval ? placeOf(ratingInterval[1]) : 100,
    }),
  };
}

/** A figure and its interval, as in `73%` and `70–76`. */
export function textsOf({ share, interval, rating, ratingInterval }: Figure, measure: Measure): [string, string] {
  return measure === "share"
    ? [percent(share), interval.map((end) => Math.round(100 * end)).join("–")]
    : [`${Math.round(rating)}`, ratingInterval?.map(Math.round).join("–") ?? ""];
}

/** Those who have a figure for any source, people first. */
export function votersIn(rows: readonly LeaderboardRow[]): { key: "people" | "judge"; label: string }[] {
  const all = [
    { key: "people", label: "People" },
    { key: "judge", label: "Judge" },
  ] as const;
  return all.filter(({ key }) => rows.some((row) => row[key]));
}

/** `2–3` for a source that is behind one other, and level with another. */
export function rankText({ rank, levelWith }: LeaderboardRow): string {
  return levelWith.length > 0 ? `${rank}–${rank + levelWith.length}` : `${rank}`;
}
