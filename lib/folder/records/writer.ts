import { randomUUID } from "node:crypto";
import path from "node:path";
import { TiebreakError } from "../../contract/error.ts";
import { JOURNAL_VERSION } from "../../contract/journal/entry-base.ts";
import type { NewJournalEntry } from "../../contract/journal/journal-entries.ts";
import { LIMITS } from "../../contract/limits.ts";
import { formatLine } from "../../contract/new-rows.ts";
import type { MatchRow, PairRow } from "../../contract/rows.ts";
import { localTime } from "../../contract/time.ts";
import { appendLines } from "../disk/append.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS } from "../disk/work-files.ts";
import type { RecordSource } from "./record-source.ts";
import { describeMissing } from "./ruling-copies.ts";
import { isPeoplesRow, rulingEntry } from "./ruling-entries.ts";
import { unsavedSummary, verdictOnlyError } from "./summary-records.ts";

export function stamped(entry: NewJournalEntry): object {
  return { version: JOURNAL_VERSION, id: randomUUID(), ...entry, at: localTime() };
}

function fitsInLine(line: string): boolean {
  return Buffer.byteLength(line) <= LIMITS.bytesPerLine;
}

/** The appends open to whoever has a batch's lock. Each is synced, and read back, before it returns. */
export class Writer {
  constructor(private readonly source: RecordSource) {}

  /** Gives each of the three files what only another has, and says so if the judge's files had lost something. */
  async completeRecords(): Promise<void> {
    const { records, workDir } = this.source;
    const { ledger, journal, copies, lacksRulings } = records;
    const summary = journal.entries.length > 0 ? unsavedSummary(records) : [];
    const rulings = [...copies.unjournalled.values()].flat().map((row) => stamped(rulingEntry(ledger, row)));
    await this.#append({
      // A row that another program made too long for an entry must not stop every write.
      [JOURNAL]: [...summary.map(stamped), ...rulings.filter((entry) => fitsInLine(formatLine(entry)))],
      [PAIRS]: copies.missing.pairs,
      [MATCHES]: copies.missing.rows,
    });
    if (lacksRulings)
      console.warn(`In ${workDir}, ${describeMissing(copies.missing)}. They were put back from ${JOURNAL}.`);
  }

  /** Only a judge may begin pairs.jsonl beside a ranking that it does not cover. */
  async appendPairs(rows: readonly PairRow[], { byJudge = false } = {}): Promise<void> {
    if (rows.length > 0 && this.source.records.ledger.summary && !byJudge) throw verdictOnlyError();
    await this.#append({ [PAIRS]: rows });
  }

  /** People's rows go to review.jsonl first, since other programs overwrite matches.jsonl. */
  async appendMatches(rows: readonly MatchRow[]): Promise<void> {
    const { ledger } = this.source.records;
    const identified = rows.map((row) =>
      row.review ? { ...row, review: { ...row.review, id: row.review.id ?? randomUUID() } } : row,
    );
    const entries = identified.filter(isPeoplesRow).map((row) => rulingEntry(ledger, row));
    if (!ledger.summary) return this.#append({ [JOURNAL]: entries.map(stamped), [MATCHES]: identified });
    if (entries.length < rows.length) throw verdictOnlyError();
    await this.appendJournal(entries);
  }

  async appendOtherLooks(rows: readonly MatchRow[]): Promise<void> {
    if (rows.length > 0 && this.source.records.ledger.summary) throw verdictOnlyError();
    await this.#append({ [OTHER_LOOKS]: rows });
  }

  async appendJournal(entries: readonly NewJournalEntry[]): Promise<void> {
    if (entries.length === 0) return;
    await this.#append({ [JOURNAL]: [...unsavedSummary(this.source.records), ...entries].map(stamped) });
  }

  /** They decide nothing about the batch, so a folder with only a verdict needs no summary for them. */
  async appendStudyAnswers(entries: readonly NewJournalEntry[]): Promise<void> {
    await this.#append({ [JOURNAL]: entries.map(stamped) });
  }

  async #append(rowsByFile: Record<string, readonly object[]>): Promise<void> {
    const additions = Object.entries(rowsByFile).map(([name, rows]) => {
      const lines = rows.map(formatLine);
      if (lines.every(fitsInLine)) return { file: path.join(this.source.workDir, name), lines: lines.join("") };
      throw new TiebreakError(
        "too-large",
        "too-large",
        `a line of ${name} cannot be over ${LIMITS.bytesPerLine} bytes`,
      );
    });
    if (additions.every(({ lines }) => lines === "")) return;
    await appendLines(this.source.lock, ...additions);
    await this.source.catchUp();
  }
}
