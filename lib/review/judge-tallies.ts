import { openingsOf, type BatchTallies } from "../agreement/judge-copies.ts";
import { tallyLooks, tallyRulings, type TallySource } from "../agreement/judge-tally.ts";
import type { Batch } from "../folder/batch/batch.ts";
import type { Records } from "../folder/records/records.ts";

/** Counts a batch for the judge's report. Its looks are counted again only when they change, and not after a vote. */
export class JudgeTallies {
  #looks: (Omit<BatchTallies, "size"> & { records: Records; key: string }) | null = null;

  of({ records, verdict }: Batch): BatchTallies {
    const { ledger, looks, otherLooks } = records;
    const source: TallySource = { verdict, asideAt: (pair) => otherLooks.at(pair) };
    const key = JSON.stringify([
      ledger.pairs.size,
      looks,
      otherLooks.count,
      verdict?.judge,
      verdict?.rubric,
      verdict?.created,
    ]);
    if (this.#looks?.records !== records || this.#looks.key !== key) {
      const pairs = [...ledger.pairs.values()];
      this.#looks = { records, key, tallies: tallyLooks(pairs, source), openings: openingsOf(pairs, source) };
    }
    return {
      tallies: [...this.#looks.tallies, ...tallyRulings(ledger.reviewed, source)],
      openings: this.#looks.openings,
      size: [...ledger.reviewed].reduce((size, pair) => size + pair.peoplesRows.length, looks + otherLooks.count),
    };
  }
}
