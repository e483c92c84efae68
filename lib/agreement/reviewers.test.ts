import { readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { hasShared, shared } from "../testing/scratch.ts";
import { krippendorffAlpha } from "./krippendorff.ts";
import { measureTeam } from "./reviewers.ts";

/** Alpha as it is defined: disagreement within units over disagreement between any two values, pair by pair. */
function alphaByDefinition(units) {
  const unlike = (values) =>
    values.reduce((sum, x) => sum + values.filter((y) => y !== x).length, 0) / (values.length - 1);
  const pairable = units.filter((values) => values.length > 1);
  return 1 - pairable.reduce((sum, values) => sum + unlike(values), 0) / unlike(pairable.flat());
}

test("alpha is 0.743 on Krippendorff's own example of four coders with gaps", () => {
  const units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"];
  expect(krippendorffAlpha(units.map((unit) => [...unit]))).toBeCloseTo(0.743421, 6);
});

test("alpha is what its definition gives, and null where that is undefined", () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.constantFrom("first", "second", "tie"), { maxLength: 4 })), (units) => {
      const expected = alphaByDefinition(units);
      if (Number.isNaN(expected)) expect(krippendorffAlpha(units)).toBeNull();
      else expect(krippendorffAlpha(units)).toBeCloseTo(expected, 9);
    }),
  );
});

test("a lean is named only when chance would hardly give it, and pace is a median", () => {
  const votesOf = (reviewer, lefts, rights) =>
    Array.from({ length: lefts + rights }, (_, n) => ({
      reviewer,
      question: `${n}`,
      kind: "pair",
      answer: "first",
      side: n < lefts ? "left" : "right",
      seconds: n === 0 ? 3600 : n,
    }));
  const { reviewers } = measureTeam(
    [...votesOf("few", 4, 0), ...votesOf("lucky", 7, 0), ...votesOf("fair", 58, 42), ...votesOf("stuck", 2, 18)],
    new Set(),
  );
  expect([...reviewers.values()].map(({ leans }) => leans)).toEqual([null, null, null, "right"]);
  expect(reviewers.get("few").seconds).toBe(2.5);
});

test.skipIf(!hasShared)(
  "on Calista's votes, the sessions that its authors rejected agree less (needs ../shared)",
  () => {
    const text = readFileSync(path.join(shared, "data/judgements/calista-votes.csv"), "utf8");
    const rows = Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data.filter(
      ({ chosen }) => chosen >= 0,
    );
    const votes = rows.map(({ session, left, right, chosen }) => ({
      reviewer: `${session}`,
      question: `${Math.min(left, right)} ${Math.max(left, right)}`,
      kind: "pair",
      answer: chosen === Math.min(left, right) ? "first" : "second",
      side: chosen === left ? "left" : "right",
      seconds: null,
    }));
    const rejected = new Set(rows.filter(({ accepted }) => !accepted).map(({ session }) => `${session}`));
    const [all, kept] = [measureTeam(votes, new Set()), measureTeam(votes, rejected)];
    const agreementOf = (isRejected) => {
      const group = [...kept.reviewers]
        .filter(([id]) => rejected.has(id) === isRejected)
        .map(([, measures]) => measures);
      return (
        group.reduce((sum, { agreed }) => sum + agreed, 0) / group.reduce((sum, { compared }) => sum + compared, 0)
      );
    };
    expect([rows.length, all.reviewers.size, rejected.size]).toEqual([8048, 276, 102]);
    expect(all).toMatchObject({ alpha: expect.closeTo(0.162, 3), sharedPairs: 1800 });
    expect(kept).toMatchObject({ alpha: expect.closeTo(0.206, 3), sharedPairs: 144 });
    expect([agreementOf(true), agreementOf(false)]).toEqual([expect.closeTo(0.577, 3), expect.closeTo(0.604, 3)]);
    expect([...all.reviewers.values()].filter(({ leans }) => leans)).toHaveLength(5);
  },
);
