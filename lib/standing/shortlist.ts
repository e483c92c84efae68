import type { Goal } from "../contract/goal.ts";
import type { Candidate } from "../folder/snapshot/candidates.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { equallyStrong } from "../ranking/order.ts";

/** The leaders that a goal asks for. */
export interface Shortlist {
  /** Those that no choice is needed for. */
  sure: Candidate[];
  /** A dead heat for the remaining places; empty if there is none. */
  tied: Candidate[];
  /** How many images the goal asks for. */
  places: number;
}

function shortlist(ahead: Candidate[], level: Candidate[], places: number): Shortlist {
  if (ahead.length + level.length > places) return { sure: ahead, tied: level, places };
  return { sure: [...ahead, ...level], tied: [], places: ahead.length + level.length };
}

export function shortlistOf(snapshot: Snapshot, goal: Goal): Shortlist {
  const candidates = [...snapshot.candidates.values()];
  const { order, strengths } = snapshot.ranked.standings;
  const asked = goal.kind === "top" ? goal.k : 1;
  if (order.length === 0) {
    // Without pairs, only the fit sets one image above another.
    const fitting = candidates.filter(({ fit }) => fit.verdict !== "DOES NOT FIT");
    return shortlist([], fitting.length > 0 ? fitting : candidates, asked);
  }
  const places = Math.min(asked, order.length);
  const isLevelWithNext = (row: number): boolean => equallyStrong(strengths[order[row]!]!, strengths[order[row + 1]!]!);
  let [start, end] = [places - 1, places];
  while (start > 0 && isLevelWithNext(start - 1)) start--;
  while (end < order.length && isLevelWithNext(end - 1)) end++;
  return shortlist(candidates.slice(0, start), candidates.slice(start, end), places);
}

/** Whether a choice keeps to the leaders, and so needs no reason. */
export function followsRanking({ sure, tied, places }: Shortlist, chosen: readonly Candidate[]): boolean {
  const [picked, allowed] = [new Set(chosen), new Set([...sure, ...tied])];
  return (
    picked.size >= places && sure.every((image) => picked.has(image)) && chosen.every((image) => allowed.has(image))
  );
}
