import { sha256 } from "../../lib/contract/digest.ts";
import type { Goal } from "../../lib/contract/goal.ts";
import { outcomeOfLooks, scoreOf } from "../../lib/ranking/outcome.ts";
import { Dice } from "../../lib/triage/certainty/dice.ts";
import { fieldOf } from "../../lib/triage/field.ts";
import { pairsAtOnce } from "../../lib/triage/judging/allowance.ts";
import { nextGames } from "../../lib/triage/judging/next-games.ts";
import type { Situation } from "../../lib/triage/situation.ts";
import type { Case } from "./judged-cases.ts";

/** Chooses up to `left` pairs that have not met. */
export type Rule = (situation: Situation, left: number) => number[][];

export function tiebreaksRule(concurrency: number): Rule {
  return (situation, left) => nextGames(situation, { left, count: pairsAtOnce(situation.hashes.length, concurrency) });
}

/** Draws each image's rating from its fit, and plays the best two that have not met. */
export const simpleRule: Rule = (situation) => {
  const { rating, information, games } = fieldOf(situation);
  const dice = new Dice(Number.parseInt(situation.hashes[0]!.slice(0, 6), 16) + games.score.length);
  const drawn = rating.map((mean, image) => mean + dice.normal() / Math.sqrt(information[image]!));
  const order = [...drawn.keys()].sort((x, y) => drawn[y]! - drawn[x]!);
  const met = new Set(Array.from(games.a, (a, game) => [`${a} ${games.b[game]}`, `${games.b[game]} ${a}`]).flat());
  const pairs = order.flatMap((y, place) => order.slice(0, place).map((x) => [x, y]));
  return pairs.filter((pair) => !met.has(pair.join(" "))).slice(0, 1);
};

function situationAfter(played: Case["pairs"], hashes: string[], goal: Goal): Situation {
  const outcomes = played.map(({ looks }) =>
    outcomeOfLooks(looks.map((winner, at) => ({ order: at ? "2" : "1", winner }))),
  );
  const sidesOf = (pairs: Case["pairs"]): { a: Int32Array; b: Int32Array } => ({
    a: Int32Array.from(pairs, ({ a }) => a),
    b: Int32Array.from(pairs, ({ b }) => b),
  });
  const abstained = played.filter((_, game) => outcomes[game] === "abstained");
  return {
    goal,
    hashes,
    games: {
      size: hashes.length,
      ...sidesOf(played),
      score: Float64Array.from(outcomes, (outcome) => scoreOf(outcome)!),
    },
    open: { ...sidesOf(abstained), abstained: abstained.length },
    asked: new Set(),
    excused: new Set(),
    fresh: new Set(),
  };
}

/** The part of a round robin that a judge looks at, when a rule chooses its pairs. Where it lacks a pair, the judge is right. */
export function judged(roundRobin: Case, rule: Rule, goal: Goal, looks: number): Case {
  const hashes = roundRobin.quality!.map((quality) => sha256(`${quality}`));
  const all = new Map(roundRobin.pairs.map((pair) => [`${pair.a} ${pair.b}`, pair]));
  const lookAt = (a: number, b: number): Case["pairs"][number] => {
    const better = roundRobin.quality![a]! > roundRobin.quality![b]! ? "a" : "b";
    return all.get(`${a} ${b}`) ?? { a, b, looks: [better, better] };
  };
  const pairs: Case["pairs"] = [];
  for (let left = Math.floor(looks / 2); left > 0;) {
    const next = rule(situationAfter(pairs, hashes, goal), left);
    if (next.length === 0) break;
    pairs.push(...next.map((pair) => lookAt(Math.min(...pair), Math.max(...pair))));
    left -= next.length;
  }
  return { ...roundRobin, pairs };
}
