import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { matchRowSchema, pairRowSchema } from "../contract/rows.ts";
import { rank } from "./report.ts";

const vectors = path.join(import.meta.dirname, "vectors");

test.each(readdirSync(vectors))("ranks %s as the contract does", (name) => {
  const { pairs, matches, next, expected } = JSON.parse(readFileSync(path.join(vectors, name), "utf8"));
  const report = rank(
    pairs.map((row) => pairRowSchema.parse(row)),
    matches.map((row) => matchRowSchema.parse(row)),
    { next },
  );
  // As text, so that the order of keys counts too.
  expect(JSON.stringify({ ...report, note: undefined }, null, 1)).toBe(JSON.stringify(expected, null, 1));
});

const image = (number) => ({ file: `${number}.png`, sha256: sha256(String(number)) });

function rankGames(games) {
  const pairs = games.map(([a, b]) => newPairRow(image(a), image(b)));
  const looks = games.flatMap(([, , winner], game) =>
    ["1", "2"].map((order) => newMatchRow(pairs[game], order, winner)),
  );
  return rank(pairs, looks);
}

const tournaments = fc.uniqueArray(
  fc.tuple(fc.nat(11), fc.nat(11), fc.constantFrom("a", "b", "a", "b", null)).filter(([a, b]) => a < b),
  { selector: ([a, b]) => `${a} ${b}`, minLength: 1, maxLength: 60, size: "max" },
);

test("finds the cycles that a search of all triples finds", () => {
  fc.assert(
    fc.property(tournaments, (games) => {
      const report = rankGames(games);
      const wins = new Set(
        games.filter((game) => game[2]).map(([a, b, w]) => (w === "a" ? `${a}.png>${b}.png` : `${b}.png>${a}.png`)),
      );
      const beats = (x, y) => wins.has(`${x.file}>${y.file}`);
      const cycles = [];
      for (const x of report.ranking)
        for (const y of report.ranking.slice(x.rank))
          for (const z of report.ranking.slice(y.rank)) {
            const ranks = [x.rank, y.rank, z.rank];
            if (beats(x, y) && beats(y, z) && beats(z, x)) cycles.push({ files: [x.file, y.file, z.file], ranks });
            if (beats(x, z) && beats(z, y) && beats(y, x)) cycles.push({ files: [x.file, z.file, y.file], ranks });
          }
      expect(report.cycle_count).toBe(cycles.length);
      expect(report.cycles).toEqual(cycles.slice(0, 20));
      for (const { ranks } of cycles) {
        expect(report.ranking.slice(ranks[0] - 1, ranks[2] - 1).every((row) => row.close_to_next)).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test("swapping a and b in every pair changes no row", () => {
  fc.assert(
    fc.property(tournaments, (games) => {
      const swapped = games.map(([a, b, winner]) => [b, a, winner && (winner === "a" ? "b" : "a")]);
      expect(rankGames(swapped).ranking).toEqual(rankGames(games).ranking);
    }),
    { seed: 2 },
  );
});

test("of several names for one hash, the last is printed", () => {
  const pairs = [newPairRow(image(1), image(2)), newPairRow({ ...image(1), file: "renamed.png" }, image(3))];
  expect(
    rank(pairs, [])
      .ranking.map((row) => row.file)
      .sort(),
  ).toEqual(["2.png", "3.png", "renamed.png"]);
});
