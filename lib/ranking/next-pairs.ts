import type { Standings } from "./standings.ts";
import type { Games } from "./tournament.ts";

/** Down the ranking, each unused image with the nearest unused one below it that it has not played. */
export function nextPairs({ size, a, b }: Games, { order, place }: Standings, count: number): [number, number][] {
  const played = new Set<number>();
  a.forEach((first, game) => {
    const [upper, lower] = [place[first]!, place[b[game]!]!].sort((x, y) => x - y) as [number, number];
    played.add(upper * size + lower);
  });
  // The unused places, as a linked list, so that used ones are never walked over again.
  const below = Int32Array.from({ length: size }, (_, row) => row + 1);
  const pairs: [number, number][] = [];
  for (let upper = 0; upper < size && pairs.length < count; upper = below[upper]!) {
    let before = upper;
    while (below[before]! < size && played.has(upper * size + below[before]!)) before = below[before]!;
    const lower = below[before]!;
    if (lower === size) continue;
    below[before] = below[lower]!;
    pairs.push([order[upper]!, order[lower]!]);
  }
  return pairs;
}
