import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeReportOf } from "../../agreement/judge-report.ts";
import { tallyLooks } from "../../agreement/judge-tally.ts";
import { sha256 } from "../../contract/digest.ts";
import { Pair } from "../../ranking/pair.ts";
import { newLooks } from "./new-looks.ts";

const IMAGES = ["fox", "owl"].map((file, index) => ({ file, sha256: sha256(file), index }));

const answers = fc.array(
  fc
    .tuple(fc.boolean(), fc.constantFrom("left", "right", "tie"), fc.constantFrom("x", "x", "y", "z"))
    .map(([swapped, pick, by]) => ({ left: IMAGES[+swapped], right: IMAGES[+!swapped], pick, by })),
  { maxLength: 9 },
);

function importedInTurn(files) {
  const [pair, aside] = [new Pair("p", ...IMAGES), []];
  for (const file of files) {
    for (const placing of newLooks(pair, file, aside, null)) {
      for (const row of placing.counted) pair.add(row);
      aside.push(...placing.aside);
    }
  }
  return {
    outcome: pair[pair.outcome]?.file ?? pair.outcome,
    rows: [pair.rows.length, aside.length],
    looks: pair.rows.filter(({ standsFor }) => !standsFor).length + aside.length,
    report: judgeReportOf(tallyLooks([pair], { verdict: null, asideAt: () => aside })),
  };
}

test("neither the order of the rows nor a repeat changes an import, and no look is lost", () => {
  fc.assert(
    fc.property(answers, answers, (first, second) => {
      const files = [first, [...first, ...second]];
      const once = importedInTurn(files);
      expect(once.looks).toBe(first.length + second.length);
      expect(importedInTurn([first, ...files, ...files])).toEqual(once);
      const reversed = files.map((file) => file.toReversed());
      expect(importedInTurn(reversed)).toEqual(once);
    }),
    { numRuns: 300, seed: 1 },
  );
});
