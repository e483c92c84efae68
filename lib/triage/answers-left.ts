// A rule of thumb, fitted to simulated reviews. `bench/questions.ts estimate` shows how true it is on others.
import type { Field } from "./field.ts";

interface Needed {
  /** The open pairs on which the goal hangs, and the chance that their answers leave the top as it is. */
  pairs: number;
  kept: number | null;
  cycles: number;
  /** The pairs that have yet to meet. */
  meetings: number;
}

/** Most of the pairs that can change the top are never asked, since the first few answers make them moot. */
function forDoubt({ seats, size, isRoundRobin }: Field, { pairs, kept }: Needed): number {
  if (kept === null) return pairs;
  const sparseness = isRoundRobin ? 1 : 1.76 * (size / 16) ** 1.35;
  return Math.min(pairs, (0.18 + 6.03 * (1 - kept)) * seats ** 0.41 * sparseness);
}

/** For a goal that is not met. */
export function answersLeft(field: Field, needed: Needed): number {
  const { pairs, cycles, meetings } = needed;
  // With fewer games than images, what is left is a knockout, which halves its field each round.
  if (meetings > 0 && field.games.score.length < field.size) return 2 * meetings - 1;
  // Otherwise an upset in a new meeting calls for further ones.
  const forMeetings = meetings > 0 ? 1 + 3.66 * (meetings - 1) : 0;
  return Math.max(1, Math.round(forDoubt(field, needed) + cycles * (pairs > 0 ? 1.25 : 1) + forMeetings));
}
