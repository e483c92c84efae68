import { isRoundRobin, type Schedule } from "../../ranking/schedule.ts";
import { equallyStrong } from "../../ranking/order.ts";
import type { Standings } from "../../ranking/standings.ts";
import { fitGames } from "../../ranking/strengths.ts";
import type { Games } from "../../ranking/tournament.ts";

/** Bounds the games refitted over all challengers. The runner-up is always tried. */
const WORK = 50_000;

/** Wins that, all reversed, put another image ahead of the leader in the contract's own fit. */
export interface Reversals {
  /** By their place in `Games`. */
  games: number[];
  winner: number;
  /** Whether it is proven that no smaller set would do. */
  fewest: boolean;
}

type Found = Omit<Reversals, "fewest">;

/** The image that would be strictly ahead of the leader, and of all others, with these games reversed. */
function usurper(games: Games, leader: number, reversed: readonly number[]): number | null {
  const score = games.score.slice();
  for (const game of reversed) score[game] = 1 - score[game]!;
  const { strengths } = fitGames({ ...games, score });
  const top = strengths.reduce((best, strength, image) => (strength > strengths[best]! ? image : best), 0);
  return equallyStrong(strengths[top]!, strengths[leader]!) ? null : top;
}

/** The shortest start of a plan, below `limit` games, that unseats the leader. It doubles, and then bisects. */
function shortestStart(games: Games, leader: number, plan: number[], limit: number): Found | null {
  let found: Found | null = null;
  let [fails, works] = [0, Math.min(plan.length + 1, limit)];
  while (works - fails > 1) {
    const length: number = found ? (fails + works) >> 1 : Math.min(2 * fails + 1, works - 1);
    const winner = usurper(games, leader, plan.slice(0, length));
    if (winner === null) fails = length;
    else [found, works] = [{ games: plan.slice(0, length), winner }, length];
  }
  return found;
}

/**
 * For each challenger: its loss to the leader first, which counts twice, then the leader's other wins and its own other
 * losses. In a round robin only points count, so that is the minimum. Elsewhere it is the fewest found.
 */
export function fewestReversals(
  games: Games,
  { start, opponent, game, share }: Schedule,
  { order, strengths }: Pick<Standings, "order" | "strengths">,
): Reversals | null {
  const [leader, runnerUp] = order;
  if (leader === undefined || runnerUp === undefined) return null;
  if (equallyStrong(strengths[leader]!, strengths[runnerUp]!)) return null;
  const gamesOf = (image: number, result: 0 | 1): number[] =>
    Array.from({ length: start[image + 1]! - start[image]! }, (_, index) => start[image]! + index)
      .filter((slot) => share[slot] === result)
      .sort((x, y) => strengths[opponent[y]!]! - strengths[opponent[x]!]!)
      .map((slot) => game[slot]!);

  const wins = gamesOf(leader, 1);
  const isWin = new Set(wins);
  const challengers = order.subarray(1, 1 + Math.ceil(WORK / (games.score.length + games.size) / 4));
  let best = null as Found | null;
  for (const challenger of challengers) {
    const losses = gamesOf(challenger, 0);
    const direct = losses.filter((loss) => isWin.has(loss));
    const plans = [[...direct, ...wins, ...losses], ...(isRoundRobin(games) ? [] : [[...direct, ...losses, ...wins]])];
    for (const plan of plans) {
      best = shortestStart(games, leader, [...new Set(plan)], best?.games.length ?? Infinity) ?? best;
    }
  }
  const isExhaustive = isRoundRobin(games) && challengers.length === games.size - 1;
  return best && { ...best, fewest: isExhaustive || best.games.length === 1 };
}
