import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { Ledger } from "./ledger.ts";
import { rank, rankTournament, reportOf } from "./report.ts";
import { rulingRow } from "./rulings.ts";
import { followsFrom } from "./summary.ts";
import { tournamentOf } from "./tournament.ts";

const SEEDED = { seed: 7, numRuns: 300 };

function summaryOf({ ranking, abstained }) {
  const placeOf = (file) => ranking.findIndex((row) => row.file === file);
  return {
    rows: ranking.map((row) => ({ ...row, close: row.close_to_next !== false })),
    abstained: abstained.map(({ files, reason }) => ({ a: placeOf(files[0]), b: placeOf(files[1]), reason })),
  };
}

/** A judged batch with rulings on some abstained pairs, ranked from all its games and from its verdict alone. */
const batches = (results) =>
  fc
    .tuple(
      fc.integer({ min: 2, max: 7 }),
      fc.array(fc.tuple(fc.constantFrom(...results), fc.constantFrom("a", "b", "tie", "none")), {
        minLength: 21,
        maxLength: 21,
      }),
    )
    .map(([size, draws]) => {
      const images = Array.from({ length: size }, (_, number) => ({ file: `${number}`, sha256: sha256(`${number}`) }));
      const games = images
        .flatMap((a, at) => images.slice(at + 1).map((b) => newPairRow(a, b)))
        .map((pair, index) => ({ pair, judged: draws[index][0], ruled: draws[index][1] }));
      const pairs = games.map(({ pair }) => pair);
      const looks = games.flatMap(({ pair, judged }) =>
        judged === "unmet" ? [] : ["1", "2"].map((order) => newMatchRow(pair, order, judged)),
      );
      const rulings = games
        .filter(({ judged, ruled }) => judged === null && ruled !== "none")
        .map(({ pair, ruled }) =>
          rulingRow(pair, { left: pair.a.sha256, winner: pair[ruled]?.sha256 ?? null, by: "x" }, { id: pair.pair }),
        );
      const judged = rank(pairs, looks);
      const ledger = new Ledger(summaryOf(judged));
      rulings.forEach((row, line) => ledger.addMatch(row, line));
      const alone = reportOf(rankTournament(tournamentOf(ledger)));
      return { judged, ledger, rulings, alone, full: rank(pairs, [...looks, ...rulings]) };
    });

const figures = ({ ranking }) => ranking.map((row) => ({ ...row, close_to_next: undefined }));
const flags = ({ ranking }) => ranking.map((row) => row.close_to_next);

test("a round robin's totals give the ranking that its games give, and establish no order that those do not", () => {
  fc.assert(
    fc.property(batches(["a", "a", "b", null]), ({ alone, full }) => {
      expect(figures(alone)).toEqual(figures(full));
      expect({ games: alone.games, abstained: alone.abstained }).toEqual({
        games: full.games,
        abstained: full.abstained,
      });
      flags(full).forEach((isClose, place) => isClose && expect(flags(alone)[place]).toBe(true));
      if (full.ranking.every(({ ties }) => ties === 0)) expect(flags(alone)).toEqual(flags(full));
    }),
    SEEDED,
  );
});

test("whatever was written back is known for our own, and the judge's next ranking is not", () => {
  fc.assert(
    fc.property(batches(["a", "b", null, "unmet"]), ({ ledger, rulings, alone, judged }) => {
      const ruled = new Set(rulings.map(({ pair }) => pair));
      const follows = (report, known = ruled) => followsFrom(ledger.summary, summaryOf(report), known, new Set());
      expect([follows(alone), follows(judged)]).toEqual([true, true]);
      expect(follows(alone, new Set())).toBe(rulings.length === 0);
      const [first, ...rest] = judged.ranking;
      expect(follows({ ...judged, ranking: [{ ...first, wins: first.wins + 1 }, ...rest] })).toBe(false);
    }),
    SEEDED,
  );
});
