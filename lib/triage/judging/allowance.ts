import type { Goal } from "../../contract/goal.ts";

const LOOKS_FOR_THE_WINNER = 5;
const IMAGES_PER_PAIR_AT_ONCE = 16;

/** One more for each further place on top, up to what sorting takes: about log2 of their number, in pairs. */
export function looksPerImage(goal: Goal, images: number): number {
  const toSort = Math.max(LOOKS_FOR_THE_WINNER, 2 * Math.ceil(Math.log2(Math.max(images, 1))));
  if (goal.kind === "everything") return toSort;
  return Math.min(toSort, LOOKS_FOR_THE_WINNER + (goal.kind === "top" ? goal.k - 1 : 0));
}

/** How many pairs are chosen at once. It grows with the batch, so that choosing takes time in proportion to its size. */
export function pairsAtOnce(images: number, concurrency: number): number {
  return Math.max(Math.ceil(concurrency / 2), Math.floor(images / IMAGES_PER_PAIR_AT_ONCE));
}
