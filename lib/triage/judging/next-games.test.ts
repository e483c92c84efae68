import fc from "fast-check";
import { expect, test } from "vitest";
import { situation } from "../../testing/situation.ts";
import { fieldOf } from "../field.ts";
import { planOf } from "../plan.ts";
import { looksPerImage } from "./allowance.ts";
import { nextGames } from "./next-games.ts";

function among(size, games, goal, changes = {}) {
  const made = situation(games, goal);
  const { hashes } = situation([[0, size - 1, "a"]]);
  return { ...made, hashes, games: { ...made.games, size }, ...changes };
}

/** The games of a judge that never errs: the lower number wins. */
function play(
  size,
  goal,
  { count = 2, games = [], pairs = Math.floor((size * looksPerImage(goal, size)) / 2), ...changes } = {},
) {
  for (let left = pairs, next; left > 0; left -= next.length) {
    next = nextGames(among(size, games, goal, changes), { count, left });
    if (next.length === 0) break;
    games = [...games, ...next.map(([a, b]) => [a, b, a < b ? "a" : "b"])];
  }
  return games;
}

const WINNER = { kind: "winner" };

test("at any size, every image plays, no pair is repeated, and a sound judge leaves people nothing to settle", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 60 }), fc.integer({ min: 1, max: 4 }), (size, count) => {
      const games = play(size, WINNER, { count });
      expect(games).toHaveLength(Math.min(Math.floor(2.5 * size), (size * (size - 1)) / 2));
      expect(new Set(games.map(([a, b]) => [a, b].sort().join())).size).toBe(games.length);
      expect(new Set(games.flatMap(([a, b]) => [a, b])).size).toBe(size);
      expect(planOf(among(size, games, WINNER))).toMatchObject({ met: "certain", top: [0] });
    }),
    { numRuns: 20, seed: 1 },
  );
});

test("the top three, and a whole ranking, come out right from a part of the pairs", () => {
  const top = { kind: "top", k: 3 };
  expect(fieldOf(among(24, play(24, top), top)).top.sort()).toEqual([0, 1, 2]);
  const all = { kind: "everything" };
  const games = play(24, all);
  expect(games).toHaveLength(120);
  expect([...fieldOf(among(24, games, all)).order]).toEqual([...Array(24).keys()]);
});

test("a lone new image meets the leader, and nobody else plays without it", () => {
  const earlier = play(17, WINNER, { pairs: 40, excused: new Set([0]) });
  const later = play(17, WINNER, { games: earlier, pairs: 2, fresh: new Set([0]) }).slice(40);
  expect(later.map((game) => game.includes(0))).toEqual([true, true]);
  expect(later[0]).toContain(1);
  expect(planOf(among(17, [...earlier, ...later], WINNER)).top).toEqual([0]);
});
