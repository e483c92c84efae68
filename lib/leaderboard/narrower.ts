import type { Drawn } from "./evidence.ts";
import { rounded, type Figure } from "./figures.ts";

/** With fewer answers than this on a source, its interval says too little of how it will shrink. */
const ENOUGH_TO_TELL = 10;
const STEP = 0.75;

/** What it would take to make the widest of people's intervals a quarter narrower. */
export interface Narrower {
  /** Half of that interval's width, as a share. */
  reach: number;
  target: number;
  answers: number;
  /** The study has too few pairs left for that, and asking a pair again tells less than a new prompt does. */
  needsPrompts: boolean;
}

/** An interval shrinks with the square root of the answers. */
export function narrowerOf(drawn: Drawn, figures: readonly (Figure | null)[]): Narrower | null {
  const known = figures.filter((figure) => figure !== null);
  if (known.some(({ comparisons }) => comparisons < ENOUGH_TO_TELL)) return null;
  const reach = Math.max(...known.map(({ interval: [low, high] }) => (high - low) / 2));
  const answers = 10 * Math.ceil((drawn.answers * (1 / STEP ** 2 - 1)) / 10);
  const needsPrompts = drawn.answers + answers > drawn.pairs;
  return { reach: rounded(reach), target: rounded(reach * STEP), answers, needsPrompts };
}
