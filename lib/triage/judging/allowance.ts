import type { Goal } from "../../contract/goal.ts";

const LOOKS_FOR_THE_WINNER = 5;
/** In pairs for each image. */
const SHARE_AT_ONCE = { least: 1 / 16, most: 1 / 4 };

/** One more for each further place on top, up to what sorting takes: about log2 of their number, in pairs. */
export function looksPerImage(goal: Goal, images: number): number {
  const toSort = Math.max(LOOKS_FOR_THE_WINNER, 2 * Math.ceil(Math.log2(Math.max(images, 1))));
  if (goal.kind === "everything") return toSort;
  return Math.min(toSort, LOOKS_FOR_THE_WINNER + (goal.kind === "top" ? goal.k - 1 : 0));
}

/**
 * How many pairs are chosen at once. It grows with the batch, so that choosing takes time in proportion to its size.
 * But if most images played each time, the looks would go to those that cannot win.
 */
export function pairsAtOnce(images: number, concurrency: number): number {
  const [least, most] = [Math.floor(images * SHARE_AT_ONCE.least), Math.ceil(images * SHARE_AT_ONCE.most)];
  return Math.max(1, least, Math.min(Math.ceil(concurrency / 2), Math.max(2, most)));
}
