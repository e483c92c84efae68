import { readFileSync } from "node:fs";
import path from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { sha256 } from "../contract/digest.ts";
import { newMatchRow, newPairRow } from "../contract/new-rows.ts";
import { Ledger } from "../ranking/ledger.ts";
import { hasShared, shared } from "../testing/scratch.ts";
import { judgeReportOf } from "./judge-report.ts";
import { tallyLooks, tallyRulings } from "./judge-tally.ts";
import { proportion } from "./proportion.ts";
import { weekOf } from "./week.ts";

/** Each pair is the winners of its looks, in orders 1, 2, 1 …, and then people's rows. */
function reportOn(pairs) {
  const ledger = new Ledger();
  pairs.forEach(({ looks, people = [], confidences = [], judge }, index) => {
    const pair = newPairRow(...["a", "b"].map((side) => ({ file: side, sha256: sha256(side + index) })));
    ledger.addPair(pair);
    looks.forEach((winner, at) =>
      ledger.addMatch(newMatchRow(pair, `${(at % 2) + 1}`, winner, { judge, confidence: confidences[at] })),
    );
    for (const [winner, mark] of people) {
      ledger.addMatch(newMatchRow(pair, "1", winner, { review: { action: "rule", ...mark } }));
    }
  });
  const source = { verdict: null, asideAt: () => [] };
  return judgeReportOf([...tallyLooks(ledger.pairs.values(), source), ...tallyRulings(ledger.reviewed, source)]);
}

const BLIND = { spot_check: true };

test("Wilson's interval matches Newcombe's worked examples (1998)", () => {
  expect(proportion(81, 263).interval).toEqual([0.2553, 0.3662]);
  expect(proportion(0, 20).interval).toEqual([0, 0.1611]);
  expect(proportion(0, 0)).toEqual({ count: 0, of: 0, share: null, interval: null });
});

test("weeks are ISO weeks, across the turn of a year", () => {
  const times = ["2026-12-01T09:00:00", "2027-01-03T23:59:59", "2027-01-04T00:00:00", "2024-12-30", "soon", null];
  expect(times.map(weekOf)).toEqual(["2026-W49", "2026-W53", "2027-W01", "2025-W01", null, null]);
});

test("only blind spot checks of decided pairs measure accuracy, and people's rows are never looks", () => {
  const { overall } = reportOn([
    { looks: ["a", "a"], people: [["a", BLIND]] },
    {
      looks: ["a", "a"],
      people: [
        ["b", BLIND],
        ["a", { lead: true }],
      ],
    },
    {
      looks: ["a", "a"],
      people: [
        ["b", BLIND],
        [null, { action: "withdraw" }],
      ],
    },
    { looks: ["b", "b"], people: [[null, BLIND]] },
    { looks: ["b", "b"], people: [["a"]] },
    { looks: ["a", "b"], people: [["a", BLIND]] },
    { looks: ["b", "a", "b"] },
    { looks: [null, null] },
    { looks: ["a"], people: [["a"]] },
  ]);
  expect(overall).toMatchObject({
    ordersAgree: { count: 6, of: 8 },
    againstMark: "unclear",
    abstained: { count: 2, of: 8 },
    firstPosition: { count: 7, of: 14 },
    firstWhenSplit: { count: 1, of: 2 },
    accuracy: { count: 1, of: 2 },
    spotCheckTies: 1,
    otherRulings: { count: 0, of: 1 },
  });
});

test("a pair counts under the lower of its two confidences", () => {
  const { byConfidence } = reportOn([
    { looks: ["a", "b"], confidences: ["high", "low"] },
    { looks: ["a", "a"] },
    { looks: ["a", "a"], confidences: ["high", "high"] },
  ]);
  expect(byConfidence.map((row) => [row.confidence, row.ordersAgree.count])).toEqual([
    ["high", 1],
    ["low", 0],
    [null, 1],
  ]);
});

test.skipIf(!hasShared)("LLMBar's judges get their known figures (needs ../shared)", () => {
  const csv = readFileSync(path.join(shared, "data/judgements/llmbar-both-orders.csv"), "utf8");
  const rows = Papa.parse(csv, { header: true }).data.filter(
    (row) => row.subset === "Natural" && row.prompt_style === "Vanilla",
  );
  const side = (label) => ({ 1: "a", 2: "b" })[label] ?? null;
  const { byModel } = reportOn(
    rows.map((row) => ({
      judge: row.judge,
      looks: [side(row.winner_original), side(row.winner_swapped)],
      people: [[side(row.human_label), BLIND]],
    })),
  );
  const of = (name) => byModel.find(({ model }) => model === name);
  expect(of("GPT-4")).toMatchObject({ ordersAgree: { count: 95, of: 100 }, againstMark: "above" });
  expect(of("ChatGPT")).toMatchObject({ ordersAgree: { count: 71, of: 100 }, againstMark: "below" });

  expect(byModel).toHaveLength(6);
  for (const { model, accuracy, firstPosition, firstWhenSplit } of byModel) {
    const own = rows.filter(({ judge }) => judge === model);
    const count = (holds) =>
      own.filter((row) => holds(row.winner_original, row.winner_swapped, row.human_label)).length;
    expect(accuracy).toMatchObject({
      count: count((first, second, label) => first === label && second === label),
      of: count((first, second) => first !== "" && first === second),
    });
    expect(firstPosition.count).toBe(count((first) => first === "1") + count((_, second) => second === "2"));
    expect(firstWhenSplit.count).toBe(count((first, second) => first === "1" && second === "2"));
  }
});
