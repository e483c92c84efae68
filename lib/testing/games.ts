import fc from "fast-check";

/** Games from `[a, b, score]` triples. */
export function gamesOf(size, triples) {
  return {
    size,
    a: Int32Array.from(triples, ([a]) => a),
    b: Int32Array.from(triples, ([, b]) => b),
    score: Float64Array.from(triples, ([, , score]) => score),
  };
}

export const everyPair = (size) => [...Array(size).keys()].flatMap((a) => [...Array(a).keys()].map((b) => [b, a]));

/** Any batch of this size whose pairs have these scores, where null is no game. */
export function anyGames(size, scores) {
  const pairs = everyPair(size);
  return fc.array(fc.constantFrom(...scores), { minLength: pairs.length, maxLength: pairs.length }).map((drawn) =>
    gamesOf(
      size,
      pairs.map((pair, index) => [...pair, drawn[index]]).filter(([, , score]) => score !== null),
    ),
  );
}
