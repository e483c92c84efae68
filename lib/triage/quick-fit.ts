import type { Schedule } from "../ranking/schedule.ts";

const MOST_SWEEPS = 60;
const TOLERANCE = 1e-7;
const LONGEST_STEP = 1;

/**
 * The strengths that the contract's iteration tends to, by a Newton step for one image at a time: some twenty sweeps
 * in place of 500 rounds. For choosing questions in a large batch, never for publishing. `points` leaves out the prior.
 */
export function quickFit({ start, opponent }: Schedule, points: Float64Array): Float64Array {
  const size = points.length;
  const strengths = new Float64Array(size).fill(1);
  const games = opponent.length / 2;
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > TOLERANCE; sweep++) {
    // The contract rescales every round, so at rest each score is the same multiple of its expectation.
    const expectedInAll = strengths.reduce((sum, strength) => sum + strength / (strength + 1), games);
    const multiple = (games + size / 2) / expectedInAll;
    let drift = 0;
    moved = 0;
    for (let image = 0; image < size; image++) {
      const strength = strengths[image]!;
      let expected = strength / (strength + 1);
      let slope = expected * (1 - expected);
      for (let slot = start[image]!; slot < start[image + 1]!; slot++) {
        const chance = strength / (strength + strengths[opponent[slot]!]!);
        expected += chance;
        slope += chance * (1 - chance);
      }
      const wanted = ((points[image]! + 0.5) / multiple - expected) / slope;
      const step = Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, wanted));
      strengths[image] = strength * Math.exp(step);
      drift += step;
      moved = Math.max(moved, Math.abs(step));
    }
    const mean = Math.exp(drift / size);
    for (let image = 0; image < size; image++) strengths[image]! /= mean;
  }
  return strengths;
}
