import { logistic } from "../../ranking/logistic.ts";
import { sum, zeros, type Evidence, type Matrix } from "./meetings.ts";

/** As in the contract's ranking, each source has one imaginary tie with an average one, so that every rating is finite. */
const PRIOR_GAMES = 1;
const MOST_ROUNDS = 100;
const TOLERANCE = 1e-9;

/** A Bradley-Terry fit, in natural log-odds. The sources that have games average 0. */
export interface Ratings {
  values: Float64Array;
  errors: Float64Array;
  /** The share that the fit expects of a source against a rival. */
  expected(source: number, rival: number): number;
}

const dot = (x: Float64Array, y: Float64Array): number => x.reduce((total, value, at) => total + value * y[at]!, 0);

/** Gauss-Jordan. The matrix is positive definite, so it needs no pivoting. */
function inverseOf(matrix: Matrix): Matrix {
  const rows = matrix.map((row) => row.slice());
  rows.forEach((pivotRow, pivot) => {
    const scale = 1 / pivotRow[pivot]!;
    pivotRow[pivot] = 1;
    for (let at = 0; at < rows.length; at++) pivotRow[at]! *= scale;
    for (const row of rows) {
      const factor = row[pivot]!;
      if (row === pivotRow || factor === 0) continue;
      row[pivot] = 0;
      for (let at = 0; at < rows.length; at++) row[at]! -= factor * pivotRow[at]!;
    }
  });
  return rows;
}

/** The gradient of the log-likelihood, and its curvature. */
function slopeAt({ size, games, corrected }: Evidence, values: Float64Array): [Float64Array, Matrix] {
  const [gradient, curvature] = [new Float64Array(size), zeros(size)];
  for (let source = 0; source < size; source++) {
    const againstAverage = logistic(values[source]!);
    gradient[source] = PRIOR_GAMES * (0.5 - againstAverage);
    curvature[source]![source] = PRIOR_GAMES * againstAverage * (1 - againstAverage);
    for (let rival = 0; rival < size; rival++) {
      const played = games[source]![rival]!;
      if (played === 0) continue;
      const chance = logistic(values[source]! - values[rival]!);
      // A correction can overshoot while the answers are few.
      gradient[source]! += Math.min(played, Math.max(0, corrected[source]![rival]!)) - played * chance;
      curvature[source]![source]! += played * chance * (1 - chance);
      curvature[source]![rival]! -= played * chance * (1 - chance);
    }
  }
  return [gradient, curvature];
}

/** How the prompts' gradients vary together. The imaginary ties count as coin tosses, so a clean sweep has an error too. */
function spreadOf({ size, prompts, promptsOf }: Evidence, expected: Ratings["expected"]): Matrix {
  const spread = zeros(size);
  const gradient = new Float64Array(size);
  // The fit has taken up one prompt's worth of each source's variation.
  const scale = promptsOf.map((count) => Math.sqrt(count / Math.max(1, count - 1)));
  for (const meetings of prompts) {
    for (const { a, b, games, wins, correction } of meetings) {
      const surprise = wins + correction - games * expected(a, b);
      gradient[a]! += surprise * scale[a]!;
      gradient[b]! -= surprise * scale[b]!;
    }
    for (let x = 0; x < size; x++) {
      if (gradient[x] !== 0) for (let y = 0; y < size; y++) spread[x]![y]! += gradient[x]! * gradient[y]!;
    }
    gradient.fill(0);
  }
  spread.forEach((row, source) => (row[source]! += PRIOR_GAMES / 4));
  return spread;
}

/** Newton's method, with Liang and Zeger's (1986) sandwich errors, whose clusters are the prompts. */
export function fitRatings(evidence: Evidence): Ratings {
  const { size, promptsOf } = evidence;
  const values = new Float64Array(size);
  let inverse = zeros(size);
  for (let round = 0, longest = Infinity; round < MOST_ROUNDS && longest > TOLERANCE; round++) {
    const [gradient, curvature] = slopeAt(evidence, values);
    inverse = inverseOf(curvature);
    const step = inverse.map((row) => dot(row, gradient));
    longest = Math.max(0, ...step.map(Math.abs));
    // Far from the answer, a whole step can overshoot.
    step.forEach((length, source) => (values[source]! += length / Math.max(1, longest)));
  }
  const chances = Array.from(values, (own) => values.map((other) => logistic(own - other)));
  const expected: Ratings["expected"] = (source, rival) => chances[source]![rival]!;

  const playing = Float64Array.from(promptsOf, (count) => Number(count > 0));
  const meanOf = (row: Float64Array): number => dot(row, playing) / Math.max(1, sum(playing));
  const [mean, meanRow, spread] = [meanOf(values), inverse.map(meanOf), spreadOf(evidence, expected)];
  const errors = Float64Array.from(inverse, (row) => {
    const centred = row.map((value, at) => value - meanRow[at]!);
    const spreadAlong = Float64Array.from(spread, (other) => dot(other, centred));
    return Math.sqrt(dot(centred, spreadAlong));
  });
  return { values: values.map((value) => value - mean), errors, expected };
}
