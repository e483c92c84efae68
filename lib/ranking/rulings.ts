import type { Journal } from "../contract/journal/journal.ts";
import { newMatchRow, shownFirst, type PairSides } from "../contract/new-rows.ts";
import type { MatchRow, ReviewMark } from "../contract/rows.ts";
import type { Remarks } from "../contract/vote.ts";
import type { Pair, Ruling } from "./pair.ts";

export const PERSON = "human:";

/** People's decision on one pair. Images are named by hash. */
export interface Decision extends Remarks {
  /** The image that was on the left. */
  left: string;
  winner: string | null;
  bothBad?: boolean;
  by: string;
}

/** Who made a ruling. */
export function authorOf(ruling: Ruling): string {
  return ruling.judge?.startsWith(PERSON) ? ruling.judge.slice(PERSON.length) : (ruling.judge ?? "");
}

/** `mark` holds the row's unique id, and whatever else says where the ruling came from. */
export function rulingRow(pair: PairSides, decision: Decision, mark: { id: string } & Partial<ReviewMark>): MatchRow {
  const { left, winner, bothBad, by, confidence, criteria, note } = decision;
  const { id, ...source } = mark;
  for (const hash of [left, winner ?? left]) {
    if (hash !== pair.a.sha256 && hash !== pair.b.sha256) throw new RangeError(`${hash} is the hash of neither image`);
  }
  const order = pair[shownFirst(pair, "1")].sha256 === left ? "1" : "2";
  return newMatchRow(pair, order, winner === null ? null : winner === pair.a.sha256 ? "a" : "b", {
    confidence,
    criteria: criteria?.length ? criteria : null,
    judge: PERSON + by,
    review: { id, action: "rule", ...source, ...(bothBad && { both_bad: true }), ...(note ? { note } : {}) },
  });
}

/** Takes every ruling on the pair back, so that the judge's looks count again. */
export function withdrawalRow(pair: Pair, by: string, mark: { id: string } & Partial<ReviewMark>): MatchRow {
  const { id, ...rest } = mark;
  const review: ReviewMark = { id, action: "withdraw", ...rest };
  return newMatchRow(pair, pair.ruling?.order ?? "1", null, { judge: PERSON + by, review });
}

/** The rulings on a pair that nobody took back, by a row or in review.jsonl; the oldest first. */
export function liveRulings(pair: Pair, { retracted }: Pick<Journal, "retracted">): readonly Ruling[] {
  return retracted.size === 0 ? pair.rulings : pair.rulings.filter(({ review }) => !retracted.has(review.id ?? ""));
}

/** Undoes some of a pair's rulings, and puts another back: by default the latest of the rest, if there is one. */
export function retractionRow(
  pair: Pair,
  undone: readonly Ruling[],
  by: string,
  id: string,
  beneath: Ruling | null = pair.rulings.findLast((ruling) => !undone.includes(ruling)) ?? null,
): MatchRow {
  const retracts = undone.map(({ review }) => review.id ?? "");
  if (!beneath) return withdrawalRow(pair, by, { id, retracts });
  const review = { ...beneath.review, id, retracts };
  return newMatchRow(pair, beneath.order, beneath.winner, { ...beneath, at: null, review });
}
