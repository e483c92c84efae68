import { logistic } from "../ranking/logistic.ts";
import type { Field } from "./field.ts";
import { opponentsOf } from "../ranking/schedule.ts";
import { refitsOf } from "./refit.ts";

/** Some open pairs, and image a's half points from each in every sample. */
interface Sampled {
  pairs: readonly number[];
  answers: readonly Uint8Array[];
  samples: number;
}

/** Where each contender ends in each sample, on any scale that orders them. */
type Replay = (field: Field, sampled: Sampled, contenders: readonly number[]) => Float64Array[];

/** Opponents' results echo further through the batch, which multiplies their direct effect; found by simulation. */
const ECHO = 2.5;

interface Tally {
  /** The image's sampled pairs. */
  pairs: number[];
  halves: Int32Array;
}

function talliesOf({ open }: Field, { pairs, answers, samples }: Sampled): Map<number, Tally> {
  const tallies = new Map<number, Tally>();
  pairs.forEach((pair, index) => {
    const ofA = answers[index]!;
    [open.a[pair]!, open.b[pair]!].forEach((image, side) => {
      if (!tallies.has(image)) tallies.set(image, { pairs: [], halves: new Int32Array(samples) });
      const { pairs: own, halves } = tallies.get(image)!;
      own.push(pair);
      for (let sample = 0; sample < samples; sample++) halves[sample]! += side === 0 ? ofA[sample]! : 2 - ofA[sample]!;
    });
  });
  return tallies;
}

/** Exact for a round robin. */
export const byPoints: Replay = (field, sampled, contenders) => {
  const tallies = talliesOf(field, sampled);
  return contenders.map((image) => {
    const won = field.points[image]! - field.abstained[image]! / 2;
    const halves = tallies.get(image)?.halves;
    const ends = new Float64Array(sampled.samples).fill(won);
    if (halves) for (let sample = 0; sample < ends.length; sample++) ends[sample]! += halves[sample]! / 2;
    return ends;
  });
};

/** Exact for a small batch. Every open pair must be among the sampled. */
export const byRefit: Replay = (field, { pairs, answers, samples }, contenders) => {
  const outcomes = new Int32Array(samples);
  answers.forEach((halves, index) => {
    const digit = 3 ** pairs[index]!;
    for (let sample = 0; sample < samples; sample++) outcomes[sample]! += halves[sample]! * digit;
  });
  const fits = refitsOf(field);
  return contenders.map((image) => new Float64Array(outcomes).map((outcome) => fits[outcome]![image]!));
};

/** How an image's rating moves with each number of half points, if its opponents stay where they are. */
function shiftsByHalves(field: Field, image: number, pairs: readonly number[]): number[] {
  const { open, rating, schedule } = field;
  let games = opponentsOf(schedule, image).length + 1;
  let information = field.information[image]!;
  let score = field.points[image]! + 0.5;
  let atStake = 0;
  for (const pair of pairs) {
    const opponent = open.a[pair]! + open.b[pair]! - image;
    const share = pair < open.abstained ? 0.5 : logistic(rating[image]! - rating[opponent]!);
    atStake += share;
    if (pair < open.abstained) continue;
    games++;
    score += share;
    information += share * (1 - share);
  }
  // The log odds of its score, scaled to the fit's own slope.
  const logOdds = (points: number): number => Math.log(points / (games - points));
  const scale = (score * (games - score)) / games / information;
  return Array.from(
    { length: 2 * pairs.length + 1 },
    (_, halves) => scale * (logOdds(score - atStake + halves / 2) - logOdds(score)),
  );
}

/** An estimate for the rest: each contender's own results, and what its opponents' results pass on to it. */
export const byEstimate: Replay = (field, sampled, contenders) => {
  const { rating, information, schedule } = field;
  const moves = new Map(
    [...talliesOf(field, sampled)].map(([image, { pairs, halves }]) => [
      image,
      { halves, shifts: shiftsByHalves(field, image, pairs) },
    ]),
  );
  return contenders.map((image) => {
    const ends = new Float64Array(sampled.samples).fill(rating[image]!);
    for (const source of [image, ...opponentsOf(schedule, image)]) {
      const move = moves.get(source);
      if (!move) continue;
      const chance = logistic(rating[image]! - rating[source]!);
      const weight = source === image ? 1 : (ECHO * (chance * (1 - chance))) / information[image]!;
      const { halves, shifts } = move;
      for (let sample = 0; sample < ends.length; sample++) ends[sample]! += weight * shifts[halves[sample]!]!;
    }
    return ends;
  });
};
