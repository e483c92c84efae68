import { orderOf } from "../ranking/order.ts";
import { rangeOf } from "./contenders.ts";
import type { OpenCycles } from "./cycle-order.ts";
import { isInTop, topOf, type Field } from "./field.ts";
import { canRefitAll, refitsOf } from "./refit.ts";

/** In a round robin: the top at its worst still has more points than any other image at its best. */
function isOutOfReach(field: Field, { winsAtStake, lossesAtStake }: OpenCycles): boolean {
  const { low, high } = rangeOf(field);
  const worst = (image: number): number => low[image]! - winsAtStake[image]!;
  const best = (image: number): number => high[image]! + lossesAtStake[image]!;
  const floor = field.top.reduce((lowest, image) => Math.min(lowest, worst(image)), Infinity);
  const level = new Set(field.level);
  return field.order.every((image) => {
    if (!isInTop(field, image)) return best(image) < floor;
    // A dead heat is certain only if none of its images can move, and no other can join it.
    return level.has(image) ? best(image) === floor : level.size === 0 || worst(image) > floor;
  });
}

function survivesEveryAnswer(field: Field): boolean {
  return refitsOf(field).every((strengths) => {
    const top = topOf(strengths, orderOf(strengths, field.hashes), field.seats);
    return top.length === field.top.length && top.every((image) => isInTop(field, image));
  });
}

/** Proves that no answers to the open questions change who is in the top, or bring another image level with it. */
export function isCertain(field: Field, cycles: OpenCycles): boolean {
  if (field.seats === field.size || field.open.a.length + cycles.count === 0) return true;
  if (field.isRoundRobin) return isOutOfReach(field, cycles);
  return cycles.count === 0 && canRefitAll(field) && survivesEveryAnswer(field);
}
