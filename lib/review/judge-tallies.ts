import { openingsOf, type BatchTallies } from "../agreement/judge-copies.ts";
import { tallyLooks, tallyRulings, type TallySource } from "../agreement/judge-tally.ts";
import { tallyTrials, trialsOf } from "../agreement/judge-trials.ts";
import type { Batch } from "../folder/batch/batch.ts";
import type { Records } from "../folder/records/records.ts";

export function tallySourceOf({ records, verdict }: Batch): TallySource {
  return { verdict, asideAt: (pair) => records.otherLooks.at(pair) };
}

/** Counts a batch for the judge's report. Its looks are counted again only when they change, and not after a vote. */
export class JudgeTallies {
  #looks: (Pick<BatchTallies, "tallies" | "openings"> & { records: Records; key: string }) | null = null;

  of(batch: Batch): BatchTallies {
    const { records, verdict } = batch;
    const { ledger, looks, otherLooks } = records;
    const source = tallySourceOf(batch);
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
      trials: tallyTrials(trialsOf(ledger.reviewed, source)),
      openings: this.#looks.openings,
      size: [...ledger.reviewed].reduce((size, pair) => size + pair.peoplesRows.length, looks + otherLooks.count),
    };
  }
}
