import { TiebreakError } from "../contract/error.ts";
import type { NewJournalEntry } from "../contract/journal/journal-entries.ts";
import type { MatchRow } from "../contract/rows.ts";
import type { Batch } from "../folder/batch/batch.ts";
import type { Writer } from "../folder/records/writer.ts";
import type { LostRulings } from "./lost-rulings.ts";

/**
 * Keeps the votes behind lost rulings out of the folder until a lead has chosen. Any write may derive rulings from old
 * votes, as after a change of rule. What is decided anew passes, and so do the lost lines themselves.
 */
export function holdBack(writer: Writer, { ledger }: Batch, lost: LostRulings): Writer {
  if (lost.count === 0) return writer;
  const lostIds = new Set(lost.copies.map(({ lineId }) => lineId));
  const accepters = new Set(lost.copies.flatMap(({ line }) => (line.type === "cycle-accepted" ? line.tasks : [])));
  const rowPasses = ({ pair, review }: MatchRow): boolean => {
    const sides = ledger.pairs.get(pair);
    if (!sides || !review?.tasks || review.retracts || lostIds.has(review.id ?? "")) return true;
    return Date.parse(review.answered ?? "") > lost.lastOn([sides.a.sha256, sides.b.sha256]);
  };
  const entryPasses = (entry: NewJournalEntry): boolean =>
    entry.type !== "cycle-accepted" || "id" in entry || !entry.tasks.some((task) => accepters.has(task));
  const [appendMatches, appendJournal] = [writer.appendMatches.bind(writer), writer.appendJournal.bind(writer)];
  // Each write has a writer of its own.
  return Object.assign(writer, {
    appendMatches: (rows: readonly MatchRow[]) => appendMatches(rows.filter(rowPasses)),
    async appendJournal(entries: readonly NewJournalEntry[]): Promise<void> {
      if (entries.some((entry) => entry.type === "signoff" && entry.automatic))
        throw new TiebreakError("conflict", "signoff-refused", "this batch has lost rulings, so a lead must decide");
      await appendJournal(entries.filter(entryPasses));
    },
  });
}
