// Usage: npm run bench intervals
// How often the 90% rank intervals hold the true rank, and whether the chance of being best means what it says.
import { outcomeOfLooks, scoreOf } from "../lib/ranking/outcome.ts";
import { standingsOf } from "../lib/ranking/standings.ts";
import type { Games } from "../lib/ranking/tournament.ts";
import { certaintyOf } from "../lib/triage/certainty/certainty.ts";
import { simulated, type Case, type Model } from "./support/judged-cases.ts";

const TARGET = [0.85, 0.95] as const;

const SETTINGS: (Model & { runs: number; answered?: boolean })[] = [
  { size: 8, runs: 300 },
  { size: 16, runs: 300 },
  { size: 16, runs: 300, answered: true },
  { size: 32, runs: 300 },
  { size: 200, gamesEach: 10, runs: 30 },
  { size: 200, gamesEach: 10, runs: 30, answered: true },
  { size: 200, gamesEach: 10, runs: 30, judge: 1 },
  { size: 1000, gamesEach: 10, runs: 3 },
  { size: 10_000, gamesEach: 10, runs: 1 },
];

/** The judge's games; with `answered`, a person has ruled on every abstained pair. */
function gamesOf({ size, pairs, answer }: Case, answered: boolean): Games {
  const score = Float64Array.from(pairs, ({ a, b, looks }) => {
    const outcome = outcomeOfLooks(looks.map((winner, index) => ({ order: index === 0 ? "1" : "2", winner })));
    return (answered && outcome === "abstained" ? answer(a, b) : scoreOf(outcome))!;
  });
  return { size, score, a: Int32Array.from(pairs, ({ a }) => a), b: Int32Array.from(pairs, ({ b }) => b) };
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function measure({ runs, answered = false, ...model }: (typeof SETTINGS)[number]): Record<string, unknown> {
  const sum = { covered: 0, width: 0, leaderChance: 0, leaderIsBest: 0, ms: 0 };
  for (let run = 0; run < runs; run++) {
    const batch = simulated(model, `intervals ${run}`);
    const quality = batch.quality!;
    const games = gamesOf(batch, answered);
    const standings = standingsOf(
      games,
      quality.map((_, image) => String(image)),
    );
    const started = performance.now();
    const { from, to, best } = certaintyOf(games, standings);
    sum.ms += performance.now() - started;
    const truth = [...quality.keys()].sort((x, y) => quality[y]! - quality[x]!);
    truth.forEach((image, place) => {
      sum.covered += Number(from[image]! <= place + 1 && place + 1 <= to[image]!);
      sum.width += to[image]! - from[image]! + 1;
    });
    sum.leaderChance += best[standings.order[0]!]!;
    sum.leaderIsBest += Number(standings.order[0] === truth[0]);
  }
  const coverage = sum.covered / runs / model.size;
  return {
    images: model.size,
    games: `${model.gamesEach ? `${model.gamesEach} each` : "round robin"}${answered ? ", answered" : ""}${model.judge ? ", weak judge" : ""}`,
    runs,
    covered: percent(coverage),
    "85 to 95%": coverage >= TARGET[0] && coverage <= TARGET[1] ? "met" : "MISSED",
    "ranks wide": Number((sum.width / runs / model.size).toFixed(1)),
    "leader's chance": percent(sum.leaderChance / runs),
    "leader is best": percent(sum.leaderIsBest / runs),
    ms: Math.round(sum.ms / runs),
  };
}

console.table(SETTINGS.map(measure));
