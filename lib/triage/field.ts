import { equallyStrong, orderOf } from "../ranking/order.ts";
import { fitGames } from "../ranking/strengths.ts";
import { scheduleOf, type Schedule } from "../ranking/schedule.ts";
import { quickFit } from "./quick-fit.ts";
import type { Situation } from "./situation.ts";

/** Up to this many games, the contract's own iteration takes about a millisecond. */
const FITTED_BY_CONTRACT = 300;

/** How the images stand now. Arrays are by image. */
export interface Field extends Situation {
  size: number;
  schedule: Schedule;
  /** Every two images have a pair, so that in the end they are ranked by their points alone. */
  isRoundRobin: boolean;
  points: Float64Array;
  /** The logarithm of the Bradley-Terry strength. */
  rating: Float64Array;
  /** The inverse of the rating's variance. */
  information: Float64Array;
  abstained: Int32Array;
  waiting: Int32Array;
  order: Int32Array;
  place: Int32Array;
  /** How many images the goal asks for. */
  seats: number;
  /** The images in those seats, and any that are level with the last of them. */
  top: number[];
  /** Those level with the last seat, if there are too many to seat; else empty. */
  level: number[];
}

/** The images that have a seat, or are level with the last one that has. */
export function topOf(strengths: Float64Array, order: Int32Array, seats: number): number[] {
  const last = strengths[order[seats - 1]!]!;
  let end = seats;
  while (end < order.length && equallyStrong(last, strengths[order[end]!]!)) end++;
  return [...order.subarray(0, end)];
}

function informationOf({ start, opponent }: Schedule, strengths: Float64Array): Float64Array {
  return strengths.map((strength, image) => {
    let sum = strength / (strength + 1) ** 2;
    for (let slot = start[image]!; slot < start[image + 1]!; slot++) {
      const other = strengths[opponent[slot]!]!;
      sum += (strength * other) / (strength + other) ** 2;
    }
    return sum;
  });
}

export function fieldOf(situation: Situation): Field {
  const { goal, games, open, hashes } = situation;
  const { size } = games;
  const schedule = scheduleOf(games);
  const points = new Float64Array(size);
  games.score.forEach((share, game) => {
    points[games.a[game]!]! += share;
    points[games.b[game]!]! += 1 - share;
  });
  const abstained = new Int32Array(size);
  const waiting = new Int32Array(size);
  open.a.forEach((a, pair) => {
    const counts = pair < open.abstained ? abstained : waiting;
    counts[a]!++;
    counts[open.b[pair]!]!++;
  });

  const possible = (size * (size - 1)) / 2;
  const played = games.score.length;
  const strengths = played <= FITTED_BY_CONTRACT ? fitGames(games).strengths : quickFit(schedule, points);
  const measure = played === possible ? points : strengths;
  const order = orderOf(measure, hashes);
  const place = new Int32Array(size);
  order.forEach((image, index) => (place[image] = index));
  const seats = Math.min(size, goal.kind === "top" ? goal.k : 1);
  const top = topOf(measure, order, seats);
  const lastSeated = measure[order[seats - 1]!]!;
  return {
    ...situation,
    size,
    schedule,
    isRoundRobin: played + open.a.length - open.abstained === possible,
    points,
    rating: strengths.map(Math.log),
    information: informationOf(schedule, strengths),
    abstained,
    waiting,
    order,
    place,
    seats,
    top,
    level: top.length > seats ? top.filter((image) => equallyStrong(measure[image]!, lastSeated)) : [],
  };
}

export function isInTop({ place, top }: Field, image: number): boolean {
  return place[image]! < top.length;
}
