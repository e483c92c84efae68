// How often the built-in judge finds the true best image with few looks, and what it leaves for people.
// Usage: npx tsx bench/judging.ts [--batches 2000] [--seed report] [winner] [others] [time]
import { parseArgs } from "node:util";
import type { Goal } from "../lib/contract/goal.ts";
import { looksPerImage } from "../lib/triage/judging/allowance.ts";
import { simulated, type Case, type Model } from "./support/judged-cases.ts";
import { judged, simpleRule, tiebreaksRule, type Rule } from "./support/simulated-judging.ts";
import { judgesRanking, review } from "./support/simulated-review.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { batches: { type: "string", default: "2000" }, seed: { type: "string", default: "report" } },
});
const BATCHES = Number(values.batches);
const WINNER: Goal = { kind: "winner" };
const OURS = { Tiebreak: tiebreaksRule(4) };

interface Result {
  looks: number;
  /** The share of the true top that is on top: by the judge alone, and once people have settled the goal. */
  alone: number;
  settled: number;
  questions: number;
}

function resultOf(batch: Case, goal: Goal): Result {
  const seats = goal.kind === "top" ? goal.k : 1;
  const line = batch.quality!.toSorted((x, y) => y - x)[seats - 1]!;
  const found = (ranking: number[]): number =>
    ranking.slice(0, seats).filter((image) => batch.quality![image]! >= line).length / seats;
  const { ranking, asked } = review(batch, { goal });
  const questions = asked.pairs + asked.cycles + asked.unplayed;
  return { looks: 2 * batch.pairs.length, alone: found(judgesRanking(batch)), settled: found(ranking), questions };
}

const meanOf = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Beside a round robin of the same batches, with the same looks and answers. */
function rowOf(results: Result[], roundRobin: Result[]): Record<string, string | number> {
  const share = (key: "alone" | "settled"): string => {
    const gaps = results.map((result, at) => 100 * (result[key] - roundRobin[at]![key]));
    const gap = meanOf(gaps);
    const reach = 1.96 * Math.sqrt(meanOf(gaps.map((one) => (one - gap) ** 2)) / gaps.length);
    const own = `${(100 * meanOf(results.map((result) => result[key]))).toFixed(1)}%`;
    return results === roundRobin ? own : `${own} (${gap.toFixed(1)} ± ${reach.toFixed(1)})`;
  };
  return {
    looks: Math.round(meanOf(results.map(({ looks }) => looks))),
    "by the judge alone": share("alone"),
    "once settled": share("settled"),
    "questions for people": Number(meanOf(results.map(({ questions }) => questions)).toFixed(2)),
  };
}

function report(title: string, model: Model, goal: Goal, rules: Record<string, Rule>, count: number): void {
  const cases = Array.from({ length: Math.ceil(count) }, (_, at) =>
    simulated(model, `${values.seed} ${model.size} ${at}`),
  );
  const looks = model.size * looksPerImage(goal, model.size);
  const roundRobin = cases.map((batch) => resultOf(batch, goal));
  const rows = Object.entries(rules).map(([name, rule]) => {
    const results = cases.map((batch) => resultOf(judged(batch, rule, goal, looks), goal));
    return [name, rowOf(results, roundRobin)];
  });
  console.log(`${title}, ${cases.length} batches`);
  console.table({ "round robin": rowOf(roundRobin, roundRobin), ...Object.fromEntries(rows) });
}

function reportTime(): void {
  const rows = [1000, 4000].map((size) => {
    const quality = Array.from({ length: size }, (_, image) => Math.sin(image));
    const started = performance.now();
    judged({ size, pairs: [], quality, answer: () => null }, OURS.Tiebreak, WINNER, 5 * size);
    return { images: size, "ms of choosing for each image": Number(((performance.now() - started) / size).toFixed(2)) };
  });
  console.table(rows);
}

const isWanted = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
if (isWanted("winner")) {
  report("The best of 16", { size: 16 }, WINNER, { "simple rule": simpleRule, ...OURS }, BATCHES);
  report("The best of 32", { size: 32 }, WINNER, { "simple rule": simpleRule, ...OURS }, BATCHES / 2);
}
if (isWanted("others")) {
  report("The best of 16, 16 calls at once", { size: 16 }, WINNER, { Tiebreak: tiebreaksRule(16) }, BATCHES / 4);
  report("The best of 16, a judge half as sharp", { size: 16, judge: 1 }, WINNER, OURS, BATCHES / 4);
  report("The top 3 of 16", { size: 16 }, { kind: "top", k: 3 }, OURS, BATCHES / 4);
}
if (isWanted("time")) reportTime();
