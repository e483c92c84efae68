import { scoreOf } from "./outcome.ts";
import type { Pair, Ruling } from "./pair.ts";
import type { Games, Tournament } from "./tournament.ts";

/** The games as they would be had these rulings never been made. A pair that only they decided has no game. */
export function gamesWithout({ games, played }: Tournament, isLeftOut: (ruling: Ruling) => boolean): Games {
  const shareOf = (pair: Pair, game: number): number | null => {
    if (!pair.ruling || !isLeftOut(pair.ruling)) return games.score[game]!;
    const beneath = pair.rulings.findLast((ruling) => !isLeftOut(ruling));
    return scoreOf(beneath ? (beneath.winner ?? "tie") : pair.judged);
  };
  const shares = played.map(shareOf);
  const counts = (_: number, game: number): boolean => shares[game] !== null;
  const score = Float64Array.from(shares.filter((share) => share !== null));
  return { ...games, a: games.a.filter(counts), b: games.b.filter(counts), score };
}
