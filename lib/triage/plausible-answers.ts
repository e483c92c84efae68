import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Field } from "./field.ts";

const SEED = 20_261_201;
export const MOST_SAMPLES = 2048;

/** How much more decisive a person is than the ratings, which ties and the prior pull together. */
const DECISIVENESS = 1.5;
/** A person calls it a tie within this margin of log odds: about one answer in five, between equals. */
const TIE_MARGIN = 0.4;
const POOL = 32_768;
/** Shares no factor with the pool's size, so that no two images, and no two pairs, read the same draws. */
const STRIDE = 2053;

let pools: { normal: Float32Array; logistic: Float32Array } | undefined;

/** Drawn once, since a server may summarise thousands of batches. */
function drawPools(): NonNullable<typeof pools> {
  const generator = xoroshiro128plus(SEED);
  generator.jump();
  const uniform = (): number => uniformFloat64(generator) || 0.5;
  const fill = (draw: () => number): Float32Array => new Float32Array(POOL + MOST_SAMPLES).map(draw);
  return {
    normal: fill(() => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())),
    logistic: fill(() => Math.log(1 / uniform() - 1)),
  };
}

/**
 * For each of some open pairs, image a's half points in each sample: 0, 1 or 2. A sample draws every image's true rating
 * around its fitted one, so an image that is better than it looks tends to win all of its pairs together.
 */
export function plausibleAnswers(field: Field, pairs: readonly number[], samples: number): Uint8Array[] {
  const { open, rating, information } = field;
  const { normal, logistic } = (pools ??= drawPools());
  return pairs.map((pair, index) => {
    const [a, b] = [open.a[pair]!, open.b[pair]!];
    const [fromA, fromB, fromLuck] = [(a * STRIDE) % POOL, (b * STRIDE) % POOL, (index * STRIDE) % POOL];
    const lead = DECISIVENESS * (rating[a]! - rating[b]!);
    const spreadA = DECISIVENESS / Math.sqrt(information[a]!);
    const spreadB = DECISIVENESS / Math.sqrt(information[b]!);
    const halves = new Uint8Array(samples);
    for (let sample = 0; sample < samples; sample++) {
      const edge =
        lead + spreadA * normal[fromA + sample]! - spreadB * normal[fromB + sample]! + logistic[fromLuck + sample]!;
      halves[sample] = Number(edge > -TIE_MARGIN) + Number(edge > TIE_MARGIN);
    }
    return halves;
  });
}
