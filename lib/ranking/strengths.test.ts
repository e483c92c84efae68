import { readFileSync } from "node:fs";
import path from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { hasShared, shared } from "../testing/scratch.ts";
import { fitStrengths } from "./strengths.ts";

const read = (file) => readFileSync(path.join(shared, "data", file), "utf8");
const table = (file) => Papa.parse(read(file), { header: true, skipEmptyLines: true }).data;
const wins = (a, b, count) => Array.from({ length: Number(count) }, () => ({ a, b, score: 1 }));

describe.skipIf(!hasShared)("the textbook fit (needs ../shared)", () => {
  test("gives Wikipedia's four teams", () => {
    const known = JSON.parse(read("known/wikipedia-4-teams.json"));
    const games = known.wins_row_beats_column.flatMap((row, i) =>
      row.flatMap((count, j) => wins(known.items[i], known.items[j], count)),
    );
    const { strengths, converged } = fitStrengths(games, { prior: 0 });
    expect(converged).toBe(true);
    known.items.forEach((team, i) =>
      expect(strengths.get(team)).toBeCloseTo(known.published_strengths_geomean_1[i], 3),
    );
  });

  test("gives Evalica's scores", () => {
    const share = { left: 1, right: 0, tie: 0.5 };
    const games = table("shapes/evalica-food.csv").map((row) => ({
      a: row.left,
      b: row.right,
      score: share[row.winner],
    }));
    const { strengths } = fitStrengths(games, { prior: 0 });
    const total = [...strengths.values()].reduce((sum, strength) => sum + strength);
    const golden = table("known/evalica-food-golden.csv").filter((row) => row.algorithm === "bradley_terry");
    expect(golden).toHaveLength(5);
    for (const { item, score } of golden) expect(strengths.get(item) / total).toBeCloseTo(Number(score), 4);
  });

  test("gives Calista's published scores", () => {
    const games = table("judgements/calista-comparisons.csv").flatMap(({ im1, im2, w1, w2 }) => [
      ...wins(`image${im1}`, `image${im2}`, w1),
      ...wins(`image${im2}`, `image${im1}`, w2),
    ]);
    const { strengths } = fitStrengths(games, { prior: 0 });
    const logs = [...strengths.values()].map(Math.log);
    const [low, high] = [Math.min(...logs), Math.max(...logs)];
    const published = table("known/calista-published-scores.csv");
    expect(published).toHaveLength(100);
    for (const { website, score } of published) {
      expect(1 + (9 * (Math.log(strengths.get(website)) - low)) / (high - low)).toBeCloseTo(Number(score), 3);
    }
  });
});

test("says so when the textbook fit has no answer, and stays finite", () => {
  const { strengths, converged } = fitStrengths([...wins("x", "y", 2), ...wins("y", "z", 1)], { prior: 0 });
  expect(converged).toBe(false);
  expect([...strengths.values()].every(Number.isFinite)).toBe(true);
});

test("stops at maxRounds, unconverged", () => {
  expect(fitStrengths(wins("x", "y", 3), { maxRounds: 2 })).toMatchObject({ rounds: 2, converged: false });
});

test("refuses games that make no sense", () => {
  expect(() => fitStrengths([{ a: "x", b: "y", score: NaN }])).toThrow("game 0: score must be from 0 to 1");
  expect(() => fitStrengths([{ a: "x", b: "x", score: 1 }])).toThrow("cannot play itself");
  expect(() => fitStrengths([], { prior: -1 })).toThrow("prior must be 0 or more");
});
