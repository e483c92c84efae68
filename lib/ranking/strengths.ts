import type { Games } from "./tournament.ts";

export interface Game {
  a: string;
  b: string;
  /** Image a's share of the game, from 0 to 1. */
  score: number;
}

export interface FitOptions {
  /** Imaginary ties with an image of strength 1. The contract's is 1; 0 gives the textbook fit. */
  prior?: number;
  maxRounds?: number;
}

export interface Fit<Strengths = Map<string, number>> {
  strengths: Strengths;
  rounds: number;
  converged: boolean;
}

const PRIOR = 1;
const MAX_ROUNDS = 500;
const TOLERANCE = 1e-9;

// The steps of a round are functions of their own, since V8 compiles a loop that it must enter midway far less well.

function addShares(a: Int32Array, b: Int32Array, strengths: Float64Array, sums: Float64Array): void {
  for (let game = 0; game < a.length; game++) {
    const first = a[game]!;
    const second = b[game]!;
    const share = 1 / (strengths[first]! + strengths[second]!);
    sums[first]! += share;
    sums[second]! += share;
  }
}

/** Turns each image's sum into its new strength, and gives their geometric mean. */
function solve(points: Float64Array, next: Float64Array): number {
  let logSum = 0;
  let scoring = 0;
  for (let image = 0; image < next.length; image++) {
    next[image] = points[image]! > 0 ? points[image]! / next[image]! : 0;
    // Without a prior, an image with no points has strength 0, and must stay out of the mean.
    if (next[image]! === 0) continue;
    logSum += Math.log(next[image]!);
    scoring++;
  }
  return Math.exp(logSum / scoring);
}

/** Gives the most that a strength moved. */
function playRound(
  { size, a, b }: Games,
  prior: number,
  points: Float64Array,
  strengths: Float64Array,
  next: Float64Array,
): number {
  for (let image = 0; image < size; image++) next[image] = prior / (strengths[image]! + 1);
  addShares(a, b, strengths, next);
  const mean = solve(points, next);
  let moved = 0;
  for (let image = 0; image < size; image++) {
    const strength = next[image]! / mean;
    moved = Math.max(moved, Math.abs(strength - strengths[image]!));
    strengths[image] = strength;
  }
  return moved;
}

/**
 * The contract's Bradley-Terry iteration (Zermelo's, with all images updated at once). Slow cases stop at the cap, so
 * the published digits depend on this very start and step: no warm start and no faster solver belongs here.
 */
export function fitGames(games: Games, options: FitOptions = {}): Fit<Float64Array> {
  const { size, a, b, score } = games;
  const { prior = PRIOR, maxRounds = MAX_ROUNDS } = options;
  const points = new Float64Array(size).fill(prior / 2);
  for (let game = 0; game < score.length; game++) {
    points[a[game]!]! += score[game]!;
    points[b[game]!]! += 1 - score[game]!;
  }
  const strengths = new Float64Array(size).fill(1);
  const next = new Float64Array(size);
  let rounds = 0;
  let moved = size > 0 ? Infinity : 0;
  for (; moved >= TOLERANCE && rounds < maxRounds; rounds++) moved = playRound(games, prior, points, strengths, next);
  return { strengths, rounds, converged: moved < TOLERANCE && !strengths.includes(0) };
}

/** Bradley-Terry strengths, with a geometric mean of 1. A pair may repeat. */
export function fitStrengths(games: readonly Game[], options: FitOptions = {}): Fit {
  const { prior = PRIOR, maxRounds = MAX_ROUNDS } = options;
  if (!(prior >= 0 && prior < Infinity)) throw new RangeError(`prior must be 0 or more, not ${prior}`);
  if (!(maxRounds >= 0)) throw new RangeError(`maxRounds must be 0 or more, not ${maxRounds}`);
  const places = new Map<string, number>();
  games.forEach(({ a, b, score }, index) => {
    if (!(score >= 0 && score <= 1)) throw new RangeError(`game ${index}: score must be from 0 to 1, not ${score}`);
    if (a === b) throw new RangeError(`game ${index}: ${a} cannot play itself`);
    for (const name of [a, b]) if (!places.has(name)) places.set(name, places.size);
  });
  const fit = fitGames(
    {
      size: places.size,
      a: Int32Array.from(games, (game) => places.get(game.a)!),
      b: Int32Array.from(games, (game) => places.get(game.b)!),
      score: Float64Array.from(games, (game) => game.score),
    },
    options,
  );
  return { ...fit, strengths: new Map([...places].map(([name, place]) => [name, fit.strengths[place]!])) };
}
