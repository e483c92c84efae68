import type { Ledger } from "./ledger.ts";
import type { Pair } from "./pair.ts";

/** `unknown` takes the place of `unmet` where a folder has only a verdict, and so no single games. */
export const GAME_RESULTS = ["won", "lost", "tied", "abstained", "waiting", "unmet", "unknown"] as const;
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

export function viewGame(pair: Pair, sha256: string): GameView {
  const { outcome, judged, ruling } = pair;
  const isReversed = (judged === "a" || judged === "b") && outcome !== judged;
  return { result: resultFor(pair, sha256, outcome), by: isReversed ? "reversed" : ruling ? "ruled" : "judge" };
}

/** For the first of any two images, given by hash. */
export function gameBetween(ledger: Ledger, first: string, second: string): GameView {
  const pair = ledger.between(first, second);
  return pair ? viewGame(pair, first) : { result: ledger.summary ? "unknown" : "unmet", by: "judge" };
}
