import { shownFirst } from "../contract/new-rows.ts";
import type { Confidence } from "../contract/rows.ts";
import { textIn, type JsonObject } from "../contract/verdict.ts";
import { outcomeOfLooks, type Outcome } from "../ranking/outcome.ts";
import type { Pair, Row } from "../ranking/pair.ts";
import { looksByJudge, lowestConfidence, majorityByOrder, modelOf, MOST_LOOKS, rubricOf } from "./judge-looks.ts";
import { peoplesAnswer } from "./peoples-answer.ts";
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

export interface TallySource {
  verdict: JsonObject | null;
  /** The looks at a pair that the ranking does not count. */
  asideAt: (pair: Pair) => readonly Row[];
}

/** What one judge made of one pair. */
export interface Judged {
  pair: Pair;
  /** In orders 1 and 2. */
  looks: [Row, Row];
  judged: Outcome;
}

export function countLooks(counts: Counts, { pair, looks, judged }: Judged): void {
  const picks = looks.filter(({ winner }) => winner !== null);
  const firstPicks = picks.filter(({ order, winner }) => winner === shownFirst(pair, order)).length;
  const agree = looks[0].winner === looks[1].winner;
  counts.pairs++;
  counts.ordersAgree += Number(agree);
  counts.abstained += Number(judged === "abstained");
  counts.picks += picks.length;
  counts.firstPicks += firstPicks;
  counts.splits += Number(!agree && picks.length === 2);
  counts.firstSplits += Number(firstPicks === 2);
}

/** Only where the judge named a winner is there anything to agree with. */
function countRulings(counts: Counts, { judged, pair }: Judged): void {
  const answer = peoplesAnswer(pair);
  if (!answer || (judged !== "a" && judged !== "b")) return;
  if (answer.winner === null) {
    counts.spotCheckTies += Number(answer.isSpotCheck);
  } else if (answer.isSpotCheck) {
    counts.spotChecks++;
    counts.spotChecksAgree += Number(answer.winner === judged);
  } else {
    counts.otherRulings++;
    counts.otherRulingsAgree += Number(answer.winner === judged);
  }
}

/** By a judge's earliest look in each order, or by the majority of many. Null unless it saw both. */
export function judgedBy(pair: Pair, all: readonly Row[], aside: readonly Row[]): Judged | null {
  const looks = all.length > MOST_LOOKS && aside.includes(all.at(-1)!) ? majorityByOrder(all) : all;
  const first = looks.find(({ order }) => order === "1");
  const second = looks.find(({ order }) => order === "2");
  return first && second ? { pair, looks: [first, second], judged: outcomeOfLooks(looks) } : null;
}

/** Counts each judge that saw a pair in both orders. */
function tally(
  pairs: Iterable<Pair>,
  { verdict, asideAt }: TallySource,
  count: (counts: Counts, judged: Judged) => void,
): Tally[] {
  const named = modelOf(verdict);
  const rubric = rubricOf(verdict);
  const weeks = new Map<string, string | null>();
  const tallies = new Map<string, Tally>();
  for (const pair of pairs) {
    const aside = asideAt(pair);
    for (const [model, all] of looksByJudge(pair, aside, named)) {
      const judged = judgedBy(pair, all, aside);
      if (!judged) continue;
      const day = (judged.looks[0].at ?? textIn(verdict?.created)).slice(0, 10);
      if (!weeks.has(day)) weeks.set(day, weekOf(day));
      const [week, confidence] = [weeks.get(day)!, lowestConfidence(judged.looks)];
      const key = `${week} ${confidence} ${model}`;
      if (!tallies.has(key)) tallies.set(key, { model, rubric, week, confidence, counts: { ...NO_COUNTS } });
      count(tallies.get(key)!.counts, judged);
    }
  }
  return [...tallies.values()];
}

export function tallyLooks(pairs: Iterable<Pair>, source: TallySource): Tally[] {
  return tally(pairs, source, countLooks);
}

/** Apart from the looks, since it changes with every vote and needs only the pairs that people have ruled on. */
export function tallyRulings(pairs: Iterable<Pair>, source: TallySource): Tally[] {
  return tally(pairs, source, countRulings);
}
