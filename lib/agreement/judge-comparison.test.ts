import { readFileSync } from "node:fs";
import path from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { Ledger } from "../ranking/ledger.ts";
import { hasShared, shared } from "../testing/scratch.ts";
import { groupBy } from "./group-by.ts";
import { compareJudges } from "./judge-comparison.ts";
import { tallyTrials, trialsOf } from "./judge-trials.ts";
import { pairedDifference } from "./proportion.ts";

/** Each pair has people's winner, and for each `judge` or `judge:prompt` its winners in orders 1 and 2. */
function talliesOf(pairs) {
  const ledger = new Ledger();
  pairs.forEach(({ people, blind, looks }, index) => {
    const pair = newPairRow(...["a", "b"].map((side) => ({ file: side, sha256: sha256(side + index) })));
    ledger.addPair(pair);
    for (const [name, winners] of Object.entries(looks)) {
      const [judge, prompt_version] = name.split(":");
      winners.forEach((winner, at) =>
        ledger.addMatch(newMatchRow(pair, `${at + 1}`, winner, { judge, prompt_version })),
      );
    }
    ledger.addMatch(newMatchRow(pair, "1", people, { review: { action: "rule", spot_check: blind } }));
  });
  return tallyTrials(trialsOf(ledger.reviewed, { verdict: null, asideAt: () => [] }));
}

const [RIGHT, WRONG, SPLIT] = [
  ["a", "a"],
  ["b", "b"],
  ["a", "b"],
];

test("the paired interval is Agresti and Min's, worked out from their table of four cells", () => {
  const [gained, lost, alike] = [9, 2, 39];
  const [b, c, n] = [gained + 0.5, lost + 0.5, gained + lost + alike + 2];
  const reach = (1.959964 * Math.sqrt(b + c - (b - c) ** 2 / n)) / n;
  const { mean, interval } = pairedDifference([
    [1, gained],
    [-1, lost],
    [0, alike],
  ]);
  expect(mean).toBe(0.14);
  expect(interval[0]).toBeCloseTo((b - c) / n - reach, 4);
  expect(interval[1]).toBeCloseTo((b - c) / n + reach, 4);
  expect(pairedDifference([[1, 2]]).interval[0]).toBeLessThan(0);
  expect(pairedDifference([])).toBeNull();
});

test("judges are held against the one that ranked, on the pairs that all saw, with spot checks apart", () => {
  const tallies = talliesOf([
    { people: "a", blind: true, looks: { old: RIGHT, new: WRONG } },
    { people: "a", looks: { old: SPLIT, new: RIGHT } },
    { people: "a", looks: { old: RIGHT, new: RIGHT } },
    { people: "a", looks: { old: WRONG, new: ["a"] } },
    { people: "a", looks: { new: WRONG } },
    { people: "a", looks: { new: WRONG } },
    { people: null, looks: { old: RIGHT, new: WRONG } },
    { people: "a", looks: { elsewhere: RIGHT } },
  ]);
  const { entrants, judges, pairs, differing } = compareJudges(tallies);
  expect(entrants.map(({ model, pairs }) => [model, pairs])).toEqual([
    ["new", 5],
    ["old", 4],
    ["elsewhere", 1],
  ]);
  expect([pairs, differing]).toEqual([3, 2]);
  expect(judges).toMatchObject([
    {
      model: "old",
      spotChecks: { same: 1, difference: null },
      otherRulings: { agreement: { share: 0.75, of: 2 } },
      ordersAgree: { count: 2, of: 3 },
    },
    {
      model: "new",
      spotChecks: { opposite: 1, difference: { mean: -1 } },
      otherRulings: { same: 2, difference: { mean: 0.25 } },
      tokensPerLook: null,
    },
  ]);
  const ids = entrants.map(({ id }) => id);
  expect(compareJudges(tallies, ids.slice(0, 2)).judges[1].otherRulings.difference.mean).toBe(-0.25);
  expect(compareJudges(tallies, ids).pairs).toBe(0);
  expect(compareJudges(talliesOf([{ people: "a", looks: { alone: RIGHT } }])).judges).toEqual([]);
});

test.skipIf(!hasShared)("LLMBar's judges and prompts get the figures that its table gives (needs ../shared)", () => {
  const csv = readFileSync(path.join(shared, "data/judgements/llmbar-both-orders.csv"), "utf8");
  const rows = Papa.parse(csv, { header: true }).data.filter(({ subset }) => subset === "Natural");
  const side = (label) => ({ 1: "a", 2: "b" })[label] ?? null;
  const nameOf = (row) => `${row.judge}:${row.prompt_style}`;
  const byPair = [...groupBy(rows, ({ pair }) => pair).values()];
  const tallies = talliesOf(
    byPair.map((same) => ({
      people: side(same[0].human_label),
      blind: true,
      looks: Object.fromEntries(
        same.map((row) => [nameOf(row), [side(row.winner_original), side(row.winner_swapped)]]),
      ),
    })),
  );
  const { entrants } = compareJudges(tallies);
  expect(entrants).toHaveLength(18);
  const idOf = (name) => entrants.find(({ model, prompt }) => `${model}:${prompt}` === name).id;
  const scoresOf = (name) =>
    byPair
      .map((same) => same.find((row) => nameOf(row) === name))
      .map(({ winner_original: first, winner_swapped: second, human_label: label }) =>
        first && first === second ? Number(first === label) : 0.5,
      );
  const meanOf = (scores) => scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const base = "ChatGPT:Vanilla";
  const against = (name) => compareJudges(tallies, [idOf(base), idOf(name)]);
  for (const name of new Set(rows.map(nameOf).filter((other) => other !== base))) {
    const { judges, differing } = against(name);
    expect(judges[1].spotChecks.agreement.share).toBeCloseTo(meanOf(scoresOf(name)), 4);
    expect(judges[1].spotChecks.difference.mean).toBeCloseTo(meanOf(scoresOf(name)) - meanOf(scoresOf(base)), 4);
    expect(differing).toBe(scoresOf(name).filter((score, at) => score !== scoresOf(base)[at]).length);
  }
  const [chatGpt, gpt4] = against("GPT-4:Vanilla").judges;
  expect([chatGpt.ordersAgree.count, gpt4.ordersAgree.count]).toEqual([71, 95]);
  expect(gpt4.spotChecks.difference.interval[0]).toBeGreaterThan(0);
  expect([chatGpt.spotChecks.agreement.share, gpt4.spotChecks.agreement.share]).toEqual([0.815, 0.955]);
});
