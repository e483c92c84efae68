import type { Triangle } from "../ranking/cycles.ts";
import { answersLeft } from "./answers-left.ts";
import { LIKELY, type Bearing } from "./bearing.ts";
import { isCertain } from "./certain.ts";
import { openCyclesOf, type OpenCycles } from "./cycle-order.ts";
import { doubtOf } from "./doubt.ts";
import { fieldOf, type Field } from "./field.ts";
import type { Situation } from "./situation.ts";
import { summaryNeeds, type SummaryNeeds } from "./summary-plan.ts";
import { firstMeetings, unmetForTop, unmetNeighbours, type Meeting } from "./unmet.ts";

export type Met = "certain" | "likely" | null;

/** What to ask, and whether to stop. Images are numbered as in the games. */
export interface Plan {
  met: Met;
  /** The share of plausible answers to the open pairs that keep the top; null where that was not the test. */
  kept: number | null;
  /** The questions on which the goal hangs, in the order in which to ask them. Empty exactly when it is met. */
  needed: (Meeting | Triangle)[];
  decisive: { pairs: number; cycles: number; unplayed: number };
  /** An estimate of how many more answers will settle the goal; 0 exactly when it is met. */
  answersLeft: number;
  /** The first answer may well settle the goal. */
  mayBeLast: boolean;
  /** For those who go on: every abstained pair, by its number among them, and the listed cycles. */
  abstained: Int32Array;
  cycles: Triangle[];
  openCycles: number;
  top: number[];
  level: number[];
}

interface Needs {
  /** Open pairs, by number. */
  pairs: number[];
  unmet: Meeting[];
  bearings: Bearing[];
  kept: number | null;
  isCertain: boolean;
}

const NO_NEEDS: Needs = { pairs: [], unmet: [], bearings: [], kept: null, isCertain: true };

/** Some open pairs, those of the best-ranked images first. */
function fromTheTop({ open, place, size }: Field, from: number, to: number): Int32Array {
  const heights = Float64Array.from(open.a, (a, pair) => {
    const [first, second] = [place[a]!, place[open.b[pair]!]!];
    return Math.min(first, second) * size + Math.max(first, second);
  });
  return Int32Array.from({ length: to - from }, (_, at) => from + at).sort((x, y) => heights[x]! - heights[y]!);
}

function needsOfEverything(field: Field): Needs {
  const { open } = field;
  const pairs = [...fromTheTop(field, 0, open.abstained), ...fromTheTop(field, open.abstained, open.a.length)];
  return { ...NO_NEEDS, pairs, unmet: unmetNeighbours(field) };
}

function needsOfTop(field: Field, cycles: OpenCycles): Needs {
  const unmet = unmetForTop(field);
  if (unmet.length === 0 && isCertain(field, cycles)) return NO_NEEDS;
  const { kept, bearings } = doubtOf(field);
  const decisive = bearings.filter((bearing, rank) => bearing.isDecisive || rank === 0);
  const pairs = kept < LIKELY ? decisive.map(({ pair }) => pair) : [];
  return { pairs, unmet, bearings, kept, isCertain: false };
}

function planOfSummary(needs: SummaryNeeds): Plan {
  const pairs = needs.needed.length;
  const decisive = { pairs, cycles: 0, unplayed: 0 };
  return {
    ...needs,
    met: pairs > 0 ? null : "certain",
    kept: null,
    decisive,
    answersLeft: pairs,
    mayBeLast: pairs <= 1,
    cycles: [],
    openCycles: 0,
  };
}

/** Seeded, and a function of its argument alone: the same folder gives the same plan anywhere. */
export function planOf(situation: Situation): Plan {
  if (situation.games.totals) return planOfSummary(summaryNeeds(situation, situation.games.totals));
  const field = fieldOf(situation);
  const { open, goal, top, level } = field;
  const cycles = openCyclesOf(field);
  const needs = goal.kind === "everything" ? needsOfEverything(field) : needsOfTop(field, cycles);

  const pairs = needs.pairs.map((pair): Meeting => [open.a[pair]!, open.b[pair]!]);
  const decisiveCycles = needs.isCertain && goal.kind !== "everything" ? 0 : cycles.decisive;
  // Pairs go first, and new meetings wait for both: each answer moves the top, and with it what else matters.
  // But a round is about its new images, and one that wins makes the doubts among the old ones moot.
  const isFresh = (meeting: Meeting): boolean => meeting.some((image) => situation.fresh.has(image));
  const meetings = pairs.length + decisiveCycles > 0 ? needs.unmet.filter(isFresh) : needs.unmet;
  const unmet = [...meetings, ...firstMeetings(field, [...pairs, ...meetings])];
  const needed = [
    ...[...pairs, ...unmet].filter(isFresh),
    ...pairs.filter((pair) => !isFresh(pair)),
    ...cycles.listed.slice(0, decisiveCycles),
    ...unmet.filter((meeting) => !isFresh(meeting)),
  ];
  const abstained = needs.pairs.filter((pair) => pair < open.abstained).length;
  const bearing = needs.bearings.filter(({ pair, isDecisive }) => isDecisive && pair < open.abstained);
  return {
    met: needed.length > 0 ? null : needs.isCertain ? "certain" : "likely",
    kept: needs.kept,
    needed,
    decisive: { pairs: abstained, cycles: decisiveCycles, unplayed: pairs.length - abstained + unmet.length },
    answersLeft:
      needed.length === 0
        ? 0
        : answersLeft(field, {
            pairs: pairs.length,
            kept: needs.kept,
            cycles: decisiveCycles,
            meetings: Math.max(needs.unmet.length, unmet.length),
          }),
    mayBeLast:
      Math.max(needs.unmet.length, unmet.length) <= 1 && (pairs.length <= 1 || needs.bearings[0]?.mayBeLast === true),
    abstained: Int32Array.from(new Set([...bearing.map(({ pair }) => pair), ...fromTheTop(field, 0, open.abstained)])),
    cycles: cycles.listed,
    openCycles: cycles.count,
    top,
    level,
  };
}
