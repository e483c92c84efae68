// Games for `writeBatch` and `situation`, each `[a, b, how]`.

/** 0 beats 1 beats 2, with nothing open. */
export const CLEAR = [
  [0, 1, "a"],
  [0, 2, "a"],
  [1, 2, "a"],
];

/** The two leaders are abstained. */
export const SPLIT = [
  [0, 1, "split"],
  [0, 2, "a"],
  [1, 2, "a"],
];

/** One cycle, and nothing else. */
export const RING = [
  [0, 1, "a"],
  [1, 2, "a"],
  [2, 0, "a"],
];

/** A round robin in which the lower number wins, except as `howOf` says. Every pair has met, so no new one is asked. */
export function roundRobin(size, howOf) {
  const games = [];
  for (let x = 0; x < size; x++) for (let y = x + 1; y < size; y++) games.push([x, y, howOf(x, y) || "a"]);
  return games;
}

/** So many abstained pairs, of neighbours in the ranking. No answer to them closes a cycle. */
export const splits = (count) => roundRobin(2 * count, (x, y) => x % 2 === 0 && y === x + 1 && "split");
