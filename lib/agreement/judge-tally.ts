import { shownFirst } from "../contract/new-rows.ts";
import { NO_MAJORITY } from "../contract/no-majority.ts";
import { CONFIDENCES, type Confidence } from "../contract/rows.ts";
import { isObject, textIn, type JsonObject } from "../contract/verdict.ts";
import type { Pair, Row } from "../ranking/pair.ts";
import { weekOf } from "./week.ts";

/** Plain counts, so that pooling is adding. */
export const NO_COUNTS = {
  pairs: 0,
  ordersAgree: 0,
  abstained: 0,
  picks: 0,
  firstPicks: 0,
  splits: 0,
  firstSplits: 0,
  spotChecks: 0,
  spotChecksAgree: 0,
  spotCheckTies: 0,
  otherRulings: 0,
  otherRulingsAgree: 0,
};

export type Counts = typeof NO_COUNTS;

/** The counts of the pairs that have all of these in common. Null is "not stated". */
export interface Tally {
  model: string | null;
  rubric: string | null;
  week: string | null;
  /** The lower of the judge's two. */
  confidence: Confidence | null;
  counts: Counts;
}

function countLooks(counts: Counts, pair: Pair, looks: [Row, Row]): void {
  const picks = looks.filter(({ winner }) => winner !== null);
  const firstPicks = picks.filter(({ order, winner }) => winner === shownFirst(pair, order)).length;
  const agree = looks[0].winner === looks[1].winner;
  counts.pairs++;
  counts.ordersAgree += Number(agree);
  counts.abstained += Number(pair.judged === "abstained");
  counts.picks += picks.length;
  counts.firstPicks += firstPicks;
  counts.splits += Number(!agree && picks.length === 2);
  counts.firstSplits += Number(firstPicks === 2);
}

/** Only where the judge named a winner is there anything to agree with. */
function countRulings(counts: Counts, { judged, ruling, rulings }: Pair): void {
  if (judged !== "a" && judged !== "b") return;
  // The blind answer is the measurement, even under a later ruling by someone who had seen the judge's.
  const spotCheck = rulings.findLast(({ review }) => review.spot_check === true);
  if (spotCheck?.winner === null) {
    counts.spotCheckTies++;
  } else if (spotCheck) {
    counts.spotChecks++;
    counts.spotChecksAgree += Number(spotCheck.winner === judged);
  } else if (ruling?.winner) {
    counts.otherRulings++;
    counts.otherRulingsAgree += Number(ruling.winner === judged);
  }
}

function lowerConfidence(looks: readonly Row[]): Confidence | null {
  return CONFIDENCES.find((level) => looks.some(({ confidence }) => confidence === level)) ?? null;
}

/** Counts the pairs that the judge saw in both orders, by its earliest look in each. */
export function tallyJudge(pairs: Iterable<Pair>, verdict: JsonObject | null): Tally[] {
  const named = (isObject(verdict?.judge) && textIn(verdict.judge.model)) || null;
  const rubric = (isObject(verdict?.rubric) && textIn(verdict.rubric.version)) || null;
  const weeks = new Map<string, string | null>();
  const tallies = new Map<string, Tally>();
  for (const pair of pairs) {
    const looks = pair.looks.filter(({ judge }) => judge !== NO_MAJORITY);
    const first = looks.find(({ order }) => order === "1");
    const second = looks.find(({ order }) => order === "2");
    if (!first || !second) continue;
    const day = (first.at ?? textIn(verdict?.created)).slice(0, 10);
    if (!weeks.has(day)) weeks.set(day, weekOf(day));
    const [model, week, confidence] = [named ?? first.judge, weeks.get(day)!, lowerConfidence([first, second])];
    const key = `${week} ${confidence} ${model}`;
    if (!tallies.has(key)) tallies.set(key, { model, rubric, week, confidence, counts: { ...NO_COUNTS } });
    countLooks(tallies.get(key)!.counts, pair, [first, second]);
    countRulings(tallies.get(key)!.counts, pair);
  }
  return [...tallies.values()];
}
