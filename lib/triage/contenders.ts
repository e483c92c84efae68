import { isInTop, type Field } from "./field.ts";

/** Sampling follows at most this many images: those nearest to gaining or losing a seat. */
const MOST_CONTENDERS = 48;
/** A rating moves faster than its slope says as an image nears a clean sheet. */
const CURVATURE = 2;
/** How far a rating may move through its opponents' results alone. */
const KNOCK_ON = 0.25;

/** Where each image could end, were all of its open pairs lost or won: in points in a round robin, else in rating. */
interface Range {
  low: Float64Array;
  high: Float64Array;
}

export interface Contest {
  contenders: number[];
  /** The seats that the other images leave to them. */
  seats: number;
}

export function rangeOf({ isRoundRobin, points, rating, information, abstained, waiting }: Field): Range {
  if (isRoundRobin) {
    return {
      low: points.map((own, image) => own - abstained[image]! / 2),
      high: points.map((own, image) => own + abstained[image]! / 2 + waiting[image]!),
    };
  }
  const reach = information.map(
    (known, image) => KNOCK_ON + (CURVATURE * (abstained[image]! / 2 + waiting[image]!)) / known,
  );
  return {
    low: rating.map((own, image) => own - reach[image]!),
    high: rating.map((own, image) => own + reach[image]!),
  };
}

function nthHighest(values: Float64Array, nth: number): number {
  return values.toSorted()[values.length - nth] ?? -Infinity;
}

/** The images whose seat depends on the open pairs. */
export function contestOf(field: Field): Contest {
  const { low, high } = rangeOf(field);
  const { order, place, seats } = field;
  const toEnter = nthHighest(low, seats);
  const toBeSafe = nthHighest(high, seats + 1);
  const middle = (image: number): number => (low[image]! + high[image]!) / 2;
  const line = (middle(order[seats - 1]!) + middle(order[seats]!)) / 2;
  // The last seat and the first image without one always take part.
  const distance = (image: number): number =>
    place[image] === seats - 1 || place[image] === seats
      ? -1
      : Math.abs(middle(image) - line) / Math.sqrt(high[image]! - low[image]! + 1);
  const contenders = [...order]
    .filter(
      (image) => distance(image) < 0 || (isInTop(field, image) ? low[image]! <= toBeSafe : high[image]! >= toEnter),
    )
    .sort((x, y) => distance(x) - distance(y))
    .slice(0, MOST_CONTENDERS);
  return { contenders, seats: contenders.filter((image) => place[image]! < seats).length };
}
