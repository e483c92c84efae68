import type { Pair } from "./pair.ts";

export const GAME_RESULTS = ["won", "lost", "tied", "abstained", "waiting", "unmet"] as const;
export const DECIDERS = ["judge", "ruled", "reversed"] as const;

export type GameResult = (typeof GAME_RESULTS)[number];

/** How a pair stands, for one of its two images. */
export interface GameView {
  result: GameResult;
  /** `reversed`: people ruled, and took away a win that the judge gave. */
  by: (typeof DECIDERS)[number];
}

export function resultFor(pair: Pair, sha256: string, outcome: Pair["outcome"]): GameResult {
  if (outcome === "a" || outcome === "b") return pair[outcome].sha256 === sha256 ? "won" : "lost";
  return outcome === "tie" ? "tied" : outcome;
}

export function viewGame(pair: Pair | undefined, sha256: string): GameView {
  if (!pair) return { result: "unmet", by: "judge" };
  const { outcome, judged, ruling } = pair;
  const isReversed = (judged === "a" || judged === "b") && outcome !== judged;
  return { result: resultFor(pair, sha256, outcome), by: isReversed ? "reversed" : ruling ? "ruled" : "judge" };
}
