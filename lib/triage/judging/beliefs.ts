import { logistic } from "../../ranking/logistic.ts";
import type { Schedule } from "../../ranking/schedule.ts";

/** How surely a look follows a difference in quality, where the qualities of a batch have a deviation of 1. */
export const SHARPNESS = 1.7;
export const LOOKS_PER_GAME = 2;
const SWEEPS = 30;
const LONGEST_STEP = 0.5;

/** By image: a normal guess at its quality. */
export interface Beliefs {
  mean: Float64Array;
  variance: Float64Array;
}

/**
 * Laplace's approximation, under a standard normal prior. The contract's strengths have so weak a prior that one win
 * puts an image anywhere, which would waste the first looks.
 */
export function beliefsOf({ start, opponent, share }: Schedule): Beliefs {
  const mean = new Float64Array(start.length - 1);
  const variance = new Float64Array(mean.length);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    mean.forEach((quality, image) => {
      let [slope, curve] = [-quality, 1];
      for (let slot = start[image]!; slot < start[image + 1]!; slot++) {
        const chance = logistic(SHARPNESS * (quality - mean[opponent[slot]!]!));
        slope += LOOKS_PER_GAME * SHARPNESS * (share[slot]! - chance);
        curve += LOOKS_PER_GAME * SHARPNESS ** 2 * chance * (1 - chance);
      }
      mean[image] = quality + Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, slope / curve));
      variance[image] = 1 / curve;
    });
  }
  return { mean, variance };
}
