import { sha256 } from "../contract/digest.ts";
import { questionOf } from "../contract/question.ts";
import { roundRobin } from "./fixtures.ts";

const SCORES = { a: 1, b: 0, split: 0.5, level: 0.5 };

/** A round robin in which the lower number wins, but for the pairs named, such as `{ "0 1": "split" }`. */
export function everyPair(size, exceptions = {}) {
  return roundRobin(size, (a, b) => exceptions[`${a} ${b}`]);
}

/** Each game is `[a, b, how]`: `a` or `b` won, `split` is abstained, `level` is people's tie, or it is `waiting`. */
export function situation(pairs, goal = { kind: "winner" }, acceptedCycles = []) {
  const size = pairs.reduce((most, [a, b]) => Math.max(most, a + 1, b + 1), 0);
  const hashes = Array.from({ length: size }, (_, image) => sha256(`${image}`));
  const sides = (list) => ({ a: Int32Array.from(list, ([a]) => a), b: Int32Array.from(list, ([, b]) => b) });
  const played = pairs.filter(([, , how]) => how !== "waiting");
  const abstained = pairs.filter(([, , how]) => how === "split");
  return {
    goal,
    hashes,
    games: { size, ...sides(played), score: Float64Array.from(played, ([, , how]) => SCORES[how]) },
    open: { ...sides([...abstained, ...pairs.filter(([, , how]) => how === "waiting")]), abstained: abstained.length },
    excused: new Set(),
    fresh: new Set(),
    asked: new Set(acceptedCycles.map((cycle) => questionOf(cycle.map((image) => hashes[image])).key)),
  };
}
