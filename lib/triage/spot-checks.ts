import { sha256 } from "../contract/digest.ts";
import { Lowest } from "../ranking/cycles.ts";
import type { Pair } from "../ranking/pair.ts";
import type { Tournament } from "../ranking/tournament.ts";

/** So that switching checks on late in a review does not bring a long run of them. */
const MOST_AT_ONCE = 3;

/** A number from 0 to 1, read from the start of a hash. */
function fractionOf(hash: string): number {
  return (Number.parseInt(hash.slice(0, 8), 16) || 0) / 2 ** 32;
}

/** A pair that the judge decided, and on which people have said nothing. */
export function mayBeChecked({ judged, ruling }: Pair): boolean {
  return !ruling && (judged === "a" || judged === "b");
}

/**
 * The checks that keep their share, counting the question that comes next. A batch needs only a few answers, so each
 * starts at its own point of the count: at one in ten, a ninth of the batches open with a check. Pairs are drawn in
 * the order of their ids, which are hashes and so say nothing about the images.
 */
export function spotChecksDue({ played }: Tournament, reviewed: Iterable<Pair>, share: number, seed: string): Pair[] {
  const marks = [...reviewed].flatMap(({ ruling }) => (ruling ? [ruling.review] : []));
  const checked = marks.filter((mark) => mark.spot_check).length;
  const answered = new Set(marks.filter((mark) => !mark.spot_check).map((mark) => mark.question ?? mark)).size;
  const due = Math.floor(fractionOf(sha256(seed)) + ((answered + 1) * share) / (1 - share)) - checked;
  if (due <= 0) return [];
  const drawn = new Lowest<Pair>(Math.min(due, MOST_AT_ONCE));
  for (const pair of played) {
    const key = fractionOf(pair.pair);
    if (drawn.admits(key) && mayBeChecked(pair)) drawn.add(key, pair);
  }
  return drawn.sorted();
}
