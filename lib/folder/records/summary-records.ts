import { isDeepStrictEqual } from "node:util";
import { TiebreakError } from "../../contract/error.ts";
import type { NewJournalEntry } from "../../contract/journal/journal-entries.ts";
import { splitSummary } from "../../contract/journal/summary-parts.ts";
import { PAIRS, VERDICT } from "../disk/work-files.ts";
import type { Records } from "./records.ts";

// What is written where a folder has only a verdict. Its rulings go to review.jsonl, since rows of matches.jsonl would
// need a pairs.jsonl, from which the judge's own tool would rank these few pairs and drop the rest.

export function verdictOnlyError(): TiebreakError {
  const message = `this folder has a ranking in ${VERDICT} but no ${PAIRS}, so only rulings on its abstained pairs can be added: anything else would replace the judge's ranking`;
  return new TiebreakError("conflict", "verdict-only", message);
}

/** What must be in review.jsonl before the ranking in verdict.json is rewritten, unless it is there. */
export function unsavedSummary({ ledger: { summary }, journal }: Records): NewJournalEntry[] {
  if (!summary || isDeepStrictEqual(summary, journal.summary)) return [];
  return splitSummary(summary).map((part) => ({ type: "summary", by: "judge", ...part }));
}
