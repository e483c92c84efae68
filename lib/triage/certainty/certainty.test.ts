import fc from "fast-check";
import { expect, test } from "vitest";
import { scheduleOf } from "../../ranking/schedule.ts";
import { leadersOf, standingsOf } from "../../ranking/standings.ts";
import { anyGames, everyPair, gamesOf } from "../../testing/games.ts";
import { certaintyOf } from "./certainty.ts";
import { Dice } from "./dice.ts";
import { intervalOf, LEVEL } from "./rank-draws.ts";
import { fewestReversals } from "./reversals.ts";

const standings = (games) => standingsOf(games, [...Array(games.size).keys()].map(String));
const ladder = (size) => everyPair(size).map((pair) => [...pair, 1]);

test("the same seed gives the same figures, another gives nearly the same, and the standings stay as they were", () => {
  const games = gamesOf(8, ladder(8));
  const ranked = standings(games);
  const first = certaintyOf(games, ranked);
  expect(certaintyOf(games, ranked)).toEqual(first);
  expect(ranked).toEqual(standings(games));
  const other = certaintyOf(games, ranked, 2);
  expect(other.best).not.toEqual(first.best);
  expect(Math.abs(other.best[0] - first.best[0])).toBeLessThan(0.06);
  expect(first.best.reduce((sum, chance) => sum + chance)).toBeCloseTo(1);
  expect([first.from[0], first.to[7]]).toEqual([1, 8]);
});

test("the chain finds the chances that weighing draws from the prior finds", () => {
  const triples = [
    [0, 1, 1],
    [1, 2, 0.5],
    [2, 3, 1],
    [0, 3, 0],
    [0, 2, 1],
  ];
  const dice = new Dice(7);
  const weights = [0, 0, 0, 0, 0];
  for (let draw = 0; draw < 200_000; draw++) {
    const [spread, ties] = [Math.exp(0.75 * dice.normal()), Math.exp(1.5 * dice.normal())];
    const quality = weights.map(() => spread * dice.normal());
    weights[quality.indexOf(Math.max(...quality))] += triples.reduce((likelihood, [a, b, score]) => {
      const odds = Math.exp(quality[a] - quality[b]);
      return (likelihood * (score === 1 ? odds : score === 0 ? 1 / odds : ties)) / (odds + ties + 1 / odds);
    }, 1);
  }
  const games = gamesOf(5, triples);
  const { best } = certaintyOf(games, standings(games));
  const total = weights.reduce((sum, weight) => sum + weight);
  weights.forEach((weight, image) => expect(Math.abs(best[image] - weight / total)).toBeLessThan(0.03));
});

test("images in a dead heat get the same figures, and no reversal is named", () => {
  const games = gamesOf(4, [[0, 1, 0.5], ...ladder(4).slice(1)]);
  const { best, from, to, reversals } = certaintyOf(games, standings(games));
  expect([best[0], from[0], to[0], reversals]).toEqual([best[1], from[1], to[1], null]);
  expect(best[0]).toBeGreaterThan(0.35);
});

test.each([0, 1, 3])("%i images and no game give figures, not a failure", (size) => {
  const games = gamesOf(size, []);
  const { best, groups, reversals } = certaintyOf(games, standings(games));
  expect([groups.length, reversals]).toEqual([size, null]);
  for (const chance of best) expect(chance).toBeCloseTo(1 / size, 1);
});

/** Sorted ranks, from how often each was drawn, rank 1 first. */
const drawn = (counts) => Int32Array.from(counts.flatMap((count, place) => Array(count).fill(place + 1)));

test.each([
  { counts: [84, 14, 2], interval: [1, 2] },
  { counts: [90, 8, 2], interval: [1, 1] },
  { counts: [14, 44, 42], interval: [1, 3] },
  { counts: [0, 84, 14, 2], interval: [2, 2] },
])("ranks drawn $counts times give the interval $interval", ({ counts, interval }) => {
  expect(intervalOf(drawn(counts))).toEqual(interval);
});

test("an interval is rank 1 alone just when that has the level's chance, and leaves it out only when the rest has", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(200), { minLength: 1, maxLength: 5 }), (counts) => {
      const ranks = drawn(counts);
      fc.pre(ranks.length > 0);
      const [from, to] = intervalOf(ranks);
      expect(to === 1).toBe(counts[0] >= LEVEL * ranks.length);
      if (from > 1) expect(ranks.length - counts[0]).toBeGreaterThanOrEqual(LEVEL * ranks.length);
    }),
    { numRuns: 1000, seed: 1 },
  );
});

function unseats(games, leader, reversed) {
  const score = games.score.map((share, game) => (reversed.includes(game) ? 1 - share : share));
  return !leadersOf(standings({ ...games, score })).includes(leader);
}

function subsets(entries, size) {
  if (size === 0) return [[]];
  return entries.flatMap((entry, at) => subsets(entries.slice(at + 1), size - 1).map((rest) => [entry, ...rest]));
}

test.each([
  ["round robins", [1, 0, 0.5]],
  ["sparse batches", [1, 0, 0.5, null]],
])("in %s the reversals do unseat the leader, and where called fewest, no fewer do", (kind, scores) => {
  fc.assert(
    fc.property(anyGames(6, scores), (games) => {
      const ranked = standings(games);
      const found = fewestReversals(games, scheduleOf(games), ranked);
      fc.pre(found !== null);
      const [leader] = ranked.order;
      expect(unseats(games, leader, found.games)).toBe(true);
      if (kind === "round robins") expect(found.fewest).toBe(true);
      const fewer = found.fewest ? subsets([...games.score.keys()], found.games.length - 1) : [];
      expect(fewer.filter((reversed) => unseats(games, leader, reversed))).toEqual([]);
    }),
    { numRuns: 60, seed: 1 },
  );
});
