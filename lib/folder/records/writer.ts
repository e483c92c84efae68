import { randomUUID } from "node:crypto";
import path from "node:path";
import { JOURNAL_VERSION } from "../../contract/entry-base.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { NewJournalEntry } from "../../contract/journal-entries.ts";
import { LIMITS } from "../../contract/limits.ts";
import { formatLine } from "../../contract/new-rows.ts";
import type { MatchRow, PairRow } from "../../contract/rows.ts";
import { localTime } from "../../contract/time.ts";
import { appendLines } from "../disk/append.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS } from "../disk/work-files.ts";
import type { Records } from "./records.ts";
import { rulingEntries, rulingsToCarry, unsavedSummary, verdictOnlyError } from "./summary-records.ts";

export function stamped(entry: NewJournalEntry): object {
  return { version: JOURNAL_VERSION, id: randomUUID(), ...entry, at: localTime() };
}

/** The appends open to whoever holds a batch's lock. Each is synced, and read back, before it returns. */
export class Writer {
  constructor(
    private readonly workDir: string,
    private readonly readBack: () => Promise<void>,
    private readonly records: () => Records,
  ) {}

  /** Writes down what a reviewed folder with only a verdict has gained from its judge: a new ranking, or its pairs. */
  async completeRecords(): Promise<void> {
    if (this.records().journal.entries.length === 0) return;
    await this.#append(JOURNAL, unsavedSummary(this.records()).map(stamped));
    await this.#append(MATCHES, rulingsToCarry(this.records()));
  }

  /** Only a judge may begin pairs.jsonl beside a ranking that it does not cover. */
  async appendPairs(rows: readonly PairRow[], { byJudge = false } = {}): Promise<void> {
    if (rows.length > 0 && this.records().ledger.summary && !byJudge) throw verdictOnlyError();
    await this.#append(PAIRS, rows);
  }

  async appendMatches(rows: readonly MatchRow[]): Promise<void> {
    await (this.records().ledger.summary ? this.appendJournal(rulingEntries(rows)) : this.#append(MATCHES, rows));
  }

  async appendOtherLooks(rows: readonly MatchRow[]): Promise<void> {
    if (rows.length > 0 && this.records().ledger.summary) throw verdictOnlyError();
    await this.#append(OTHER_LOOKS, rows);
  }

  async appendJournal(entries: readonly NewJournalEntry[]): Promise<void> {
    if (entries.length > 0) await this.#append(JOURNAL, [...unsavedSummary(this.records()), ...entries].map(stamped));
  }

  async #append(name: string, rows: readonly object[]): Promise<void> {
    if (rows.length === 0) return;
    const lines = rows.map(formatLine);
    if (lines.some((line) => Buffer.byteLength(line) > LIMITS.bytesPerLine)) {
      throw new TiebreakError(
        "too-large",
        "too-large",
        `a line of ${name} cannot be over ${LIMITS.bytesPerLine} bytes`,
      );
    }
    await appendLines(path.join(this.workDir, name), lines.join(""));
    await this.readBack();
  }
}
