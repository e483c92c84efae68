import { CONFIDENCES } from "../contract/rubric.ts";
import { inNameOrder } from "../contract/wording/name-order.ts";
import { groupBy } from "./group-by.ts";
import { NO_COUNTS, type Counts, type Tally } from "./judge-tally.ts";
import { proportion, type Proportion } from "./proportion.ts";

/** The judge's makers distrust a judge whose two orders agree on a smaller share of pairs. */
const ORDERS_AGREE_MARK = 0.8;

export interface JudgeFigures {
  ordersAgree: Proportion;
  /** Where the whole interval of `ordersAgree` lies. */
  againstMark: "above" | "below" | "unclear";
  abstained: Proportion;
  firstPosition: Proportion;
  firstWhenSplit: Proportion;
  accuracy: Proportion;
  spotCheckTies: number;
  otherRulings: Proportion;
}

type Facet = Exclude<keyof Tally, "counts">;
type Breakdown<By extends Facet> = (Pick<Tally, By> & JudgeFigures)[];

export interface JudgeReport {
  mark: number;
  overall: JudgeFigures;
  byConfidence: Breakdown<"confidence">;
  byModel: Breakdown<"model">;
  byRubric: Breakdown<"rubric">;
  byWeek: Breakdown<"week">;
  byModelRubricAndWeek: Breakdown<"model" | "rubric" | "week">;
}

function figuresOf(tallies: readonly Tally[]): JudgeFigures {
  const sum = { ...NO_COUNTS };
  for (const { counts } of tallies) for (const name of Object.keys(sum) as (keyof Counts)[]) sum[name] += counts[name];
  const ordersAgree = proportion(sum.ordersAgree, sum.pairs);
  const [low, high] = ordersAgree.interval ?? [0, 1];
  return {
    ordersAgree,
    againstMark: low >= ORDERS_AGREE_MARK ? "above" : high < ORDERS_AGREE_MARK ? "below" : "unclear",
    abstained: proportion(sum.abstained, sum.pairs),
    firstPosition: proportion(sum.firstPicks, sum.picks),
    firstWhenSplit: proportion(sum.firstSplits, sum.splits),
    accuracy: proportion(sum.spotChecksAgree, sum.spotChecks),
    spotCheckTies: sum.spotCheckTies,
    otherRulings: proportion(sum.otherRulingsAgree, sum.otherRulings),
  };
}

function breakDown<By extends Facet>(tallies: readonly Tally[], facets: By[]): Breakdown<By> {
  const groups = groupBy(tallies, (tally) => JSON.stringify(facets.map((facet) => tally[facet])));
  return [...groups]
    .sort(([x], [y]) => inNameOrder(x, y))
    .map(([, group]) => ({
      ...(Object.fromEntries(facets.map((facet) => [facet, group[0]![facet]])) as Pick<Tally, By>),
      ...figuresOf(group),
    }));
}

/** Pools the tallies of any number of batches. */
export function judgeReportOf(tallies: readonly Tally[]): JudgeReport {
  const level = ({ confidence }: Pick<Tally, "confidence">): number => CONFIDENCES.findIndex((to) => to === confidence);
  return {
    mark: ORDERS_AGREE_MARK,
    overall: figuresOf(tallies),
    byConfidence: breakDown(tallies, ["confidence"]).sort((x, y) => level(y) - level(x)),
    byModel: breakDown(tallies, ["model"]),
    byRubric: breakDown(tallies, ["rubric"]),
    byWeek: breakDown(tallies, ["week"]),
    byModelRubricAndWeek: breakDown(tallies, ["model", "rubric", "week"]),
  };
}
