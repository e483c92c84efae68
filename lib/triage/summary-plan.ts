import { equallyStrong } from "../ranking/order.ts";
import { rankSummary } from "../ranking/summary-standings.ts";
import { canRankAgain } from "../ranking/summary.ts";
import type { Games } from "../ranking/tournament.ts";
import { topOf } from "./field.ts";
import type { Situation } from "./situation.ts";
import type { Meeting } from "./unmet.ts";

/** The parts of a plan that a folder with only a verdict has: it knows no cycle, and no pair but the abstained. */
export interface SummaryNeeds {
  /** The open pairs on which the goal hangs. */
  needed: Meeting[];
  /** Every open pair by its number, those that are needed first. */
  abstained: Int32Array;
  top: number[];
  level: number[];
}

/**
 * In a round robin, points decide: a pair is needed while one of its images could still gain or lose a seat. In any
 * other batch nobody can tell what a pair would change, so all are needed.
 */
export function summaryNeeds({ goal, games, open }: Situation, totals: NonNullable<Games["totals"]>): SummaryNeeds {
  const { order, strengths, wins, ties } = rankSummary(games, totals);
  const seats = Math.min(order.length, goal.kind === "top" ? goal.k : 1);
  const fewest = Float64Array.from(wins, (won, image) => won + ties[image]! / 2);
  const most = fewest.slice();
  for (const image of [...open.a, ...open.b]) {
    fewest[image]! -= 0.5;
    most[image]! += 0.5;
  }
  const floor = order.subarray(0, seats).reduce((least, image) => Math.min(least, fewest[image]!), Infinity);
  const ceiling = order.subarray(seats).reduce((greatest, image) => Math.max(greatest, most[image]!), -Infinity);
  const needsAll = goal.kind === "everything" || !canRankAgain(totals.summary);
  const contenders = new Set(
    order.filter((image, place) => needsAll || (place < seats ? fewest[image]! <= ceiling : most[image]! >= floor)),
  );

  const places = new Map([...order].map((image, place) => [image, place]));
  const meetingOf = (pair: number): Meeting => [open.a[pair]!, open.b[pair]!];
  const heightOf = (pair: number): number => Math.min(...meetingOf(pair).map((image) => places.get(image)!));
  const pairs = [...open.a.keys()].sort((x, y) => heightOf(x) - heightOf(y));
  const needed = pairs.filter((pair) => meetingOf(pair).some((image) => contenders.has(image)));
  const top = topOf(strengths, order, seats);
  const lastSeated = strengths[order[seats - 1]!]!;
  return {
    needed: needed.map(meetingOf),
    abstained: Int32Array.from(new Set([...needed, ...pairs])),
    top,
    level: top.length > seats ? top.filter((image) => equallyStrong(strengths[image]!, lastSeated)) : [],
  };
}
