import { count } from "@/components/ui/wording";
import type { Score, Scores } from "@/lib/leaderboard/pictures";

const NAMES: [keyof Scores, string][] = [
  ["drawn", "Answers"],
  ["imported", "Votes"],
  ["judge", "Judge"],
];

const gamesIn = ({ wins, ties, losses }: Score): number => wins + ties + losses;

/** A line for each of those who said anything. */
export function scoreLines(scores: Scores, word: (score: Score) => string): string[] {
  return NAMES.flatMap(([basis, name]) => (gamesIn(scores[basis]) > 0 ? `${name}: ${word(scores[basis])}` : []));
}

/** "3½ of 5". */
export function pointsOf(score: Score): string {
  const whole = score.wins + Math.floor(score.ties / 2);
  return `${score.ties % 2 ? `${whole || ""}½` : whole} of ${gamesIn(score)}`;
}

/** "flux", or "2 for flux, 1 tie". */
export function picksOf(score: Score, source: string, rival: string): string {
  const { wins, ties, losses } = score;
  if (gamesIn(score) === 1) return wins ? source : losses ? rival : "neither";
  const parts = [wins && `${wins} for ${source}`, losses && `${losses} for ${rival}`, ties && count(ties, "tie")];
  return parts.filter(Boolean).join(", ");
}
