import { logistic } from "../../ranking/logistic.ts";
import { Dice } from "../certainty/dice.ts";
import type { Field } from "../field.ts";
import type { Meeting } from "../unmet.ts";
import { beliefsOf, LOOKS_PER_GAME, SHARPNESS, type Beliefs } from "./beliefs.ts";

const SAMPLES = 200;
/** Orders the images that no sample puts on top, so that they too are paired sensibly. */
const LEAST_DOUBT = 0.1 / SAMPLES;
/** An image is tried against this many below it, and against this many leaders. */
const NEIGHBOURS = 24;
const LEADERS = 4;

/** By image: how much the goal hangs on it. */
function stakesOf({ goal, size, seats, games }: Field, { mean, variance }: Beliefs): Float64Array {
  if (goal.kind === "everything") return new Float64Array(size).fill(1);
  const dice = new Dice(games.score.length);
  const onTop = new Float64Array(size);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const drawn = mean.map((quality, image) => quality + Math.sqrt(variance[image]!) * dice.normal());
    const line = drawn.toSorted()[size - seats]!;
    drawn.forEach((quality, image) => (onTop[image]! += Number(quality >= line) / SAMPLES));
  }
  // A likely winner must still be tested, but an image that is surely among several on top need not be.
  return onTop.map((chance) => LEAST_DOUBT + (seats === 1 ? chance : chance * (1 - chance)));
}

/** The share by which a game would narrow the beliefs in its two images, weighted by their stakes. */
function worthOf([x, y]: Meeting, { mean, variance }: Beliefs, stakes: Float64Array): number {
  const spread = variance[x]! + variance[y]!;
  // MacKay's approximation (1992) of a logistic chance under a normal belief.
  const chance = logistic((SHARPNESS * (mean[x]! - mean[y]!)) / Math.sqrt(1 + (Math.PI / 8) * SHARPNESS ** 2 * spread));
  const information = LOOKS_PER_GAME * SHARPNESS ** 2 * chance * (1 - chance);
  return ((stakes[x]! * variance[x]! + stakes[y]! * variance[y]!) * information) / (1 + information * spread);
}

/** Pairs that may be played, those first whose game would tell most about the goal. */
export function tellingPairs(field: Field, mayMeet: (meeting: Meeting) => boolean): Meeting[] {
  const beliefs = beliefsOf(field.schedule);
  const stakes = stakesOf(field, beliefs);
  const order = [...field.order].sort((x, y) => beliefs.mean[y]! - beliefs.mean[x]!);
  const rivalsOf = (place: number): number[] =>
    order.slice(place + 1, place < LEADERS ? undefined : place + 1 + NEIGHBOURS);
  return order
    .flatMap((x, place) => rivalsOf(place).map((y): Meeting => [x, y]))
    .filter(mayMeet)
    .map((meeting) => ({ meeting, worth: worthOf(meeting, beliefs, stakes) }))
    .sort((x, y) => y.worth - x.worth)
    .map(({ meeting }) => meeting);
}
