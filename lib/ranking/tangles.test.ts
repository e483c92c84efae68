import fc from "fast-check";
import { expect, test } from "vitest";
import { anyGames, gamesOf } from "../testing/games.ts";
import { scheduleOf } from "./schedule.ts";
import { shortestCycle, tanglesOf } from "./tangles.ts";

/** Floyd and Warshall's distances along wins. */
function distances({ size, a, b, score }) {
  const steps = Array.from({ length: size }, () => Array(size).fill(Infinity));
  score.forEach((share, game) => {
    if (share === 1) steps[a[game]][b[game]] = 1;
    if (share === 0) steps[b[game]][a[game]] = 1;
  });
  for (const via of steps.keys()) {
    for (const from of steps) for (const to of steps.keys()) from[to] = Math.min(from[to], from[via] + steps[via][to]);
  }
  return steps;
}

test("tangles, their upsets and their shortest cycles are what all-pairs distances give", () => {
  fc.assert(
    fc.property(anyGames(9, [1, 0, 0.5, null, null]), (games) => {
      const steps = distances(games);
      const images = [...steps.keys()];
      const schedule = scheduleOf(games);
      const tangles = tanglesOf(schedule, Int32Array.from(images));
      const reachable = images.map((x) => images.filter((y) => steps[x][y] + steps[y][x] < Infinity));
      expect(tangles.map((tangle) => tangle.images)).toEqual(reachable.filter((group, image) => group[0] === image));
      for (const { images: group, upsets } of tangles) {
        expect(upsets).toEqual(
          group.flatMap((loser) =>
            group.filter((winner) => winner > loser && steps[winner][loser] === 1).map((winner) => ({ winner, loser })),
          ),
        );
        for (const upset of upsets) {
          const cycle = shortestCycle(schedule, upset);
          expect(cycle).toHaveLength(steps[upset.loser][upset.winner] + 1);
          expect(cycle.every((image, at) => steps[image][cycle[(at + 1) % cycle.length]] === 1)).toBe(true);
        }
      }
    }),
  );
});

test("a ring of 50,000 images is one tangle, and overflows no stack", () => {
  const images = [...Array(50_000).keys()];
  const schedule = scheduleOf(
    gamesOf(
      images.length,
      images.map((image) => [image, (image + 1) % images.length, 1]),
    ),
  );
  const [tangle, ...others] = tanglesOf(schedule, Int32Array.from(images));
  expect([others, tangle.upsets]).toEqual([[], [{ winner: 49_999, loser: 0 }]]);
  expect(shortestCycle(schedule, tangle.upsets[0])).toHaveLength(50_000);
});
