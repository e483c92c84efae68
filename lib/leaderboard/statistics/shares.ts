import { sum, type Evidence } from "./meetings.ts";
import type { Ratings } from "./ratings.ts";
import { reachOf } from "./student.ts";

interface Share {
  share: number;
  interval: [number, number];
}

const clamped = (share: number): number => Math.min(1, Math.max(0, share));

/**
 * Wilson's interval at the number of independent games that would give this variance (Korn and Graubard, 1998). One
 * imaginary prompt that is a coin toss keeps it from closing where all prompts agree: a clean sweep counts a game each.
 */
function intervalOf(share: number, variance: number, prompts: number): Share["interval"] {
  const games = prompts < 2 ? 1 : (share * (1 - share) + 0.25 / prompts) / (variance + 0.25 / prompts ** 2);
  const z = reachOf(prompts - 1);
  const centre = (share * games + z ** 2 / 2) / (games + z ** 2);
  const reach = (z * Math.sqrt(games * share * (1 - share) + z ** 2 / 4)) / (games + z ** 2);
  return [clamped(Math.min(share, centre - reach)), clamped(Math.max(share, centre + reach))];
}

/**
 * A sample may hold more of a source's weak rivals than the study does. The fit says what that is worth, and it is
 * taken off: the regression estimator of survey sampling.
 */
function luckOfTheDraw({ games, schedule }: Evidence, { expected }: Ratings, source: number, known: boolean[]): number {
  if (!schedule) return 0;
  const against = (counts: Float64Array): number =>
    sum(counts.map((count, rival) => count * expected(source, rival))) / sum(counts);
  return against(games[source]!) - against(schedule[source]!.map((count, rival) => (known[rival] ? count : 0)));
}

/** Each source's share of its games with a 95% interval, or null if it has none. */
export function sharesOf(evidence: Evidence, ratings: Ratings): (Share | null)[] {
  const { size, prompts, promptsOf, schedule } = evidence;
  const played = evidence.games.map(sum);
  const plain = evidence.corrected.map((wins, source) => sum(wins) / played[source]!);
  const expected = schedule ? ratings.expected : (source: number): number => plain[source]!;
  const [surprise, squares] = [new Float64Array(size), new Float64Array(size)];
  for (const meetings of prompts) {
    for (const { a, b, games, wins, correction } of meetings) {
      surprise[a]! += wins + correction - games * expected(a, b);
      surprise[b]! += games - wins - correction - games * expected(b, a);
    }
    for (const { a, b } of meetings) {
      squares[a]! += surprise[a]! * surprise[a]!;
      squares[b]! += surprise[b]! * surprise[b]!;
      surprise[a] = surprise[b] = 0;
    }
  }
  const known = promptsOf.map((count) => count > 0);
  return promptsOf.map((count, source) => {
    if (count === 0) return null;
    const share = clamped(plain[source]! - luckOfTheDraw(evidence, ratings, source, known));
    const variance = ((squares[source]! / played[source]! ** 2) * count) / Math.max(1, count - 1);
    return { share, interval: intervalOf(share, variance, count) };
  });
}
