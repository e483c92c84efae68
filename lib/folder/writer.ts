import { randomUUID } from "node:crypto";
import path from "node:path";
import { JOURNAL_VERSION } from "../contract/entry-base.ts";
import { TiebreakError } from "../contract/error.ts";
import type { NewJournalEntry } from "../contract/journal-entries.ts";
import { LIMITS } from "../contract/limits.ts";
import { formatLine } from "../contract/new-rows.ts";
import type { MatchRow, PairRow } from "../contract/rows.ts";
import { localTime } from "../contract/time.ts";
import { appendLines } from "./append.ts";
import { JOURNAL, MATCHES, PAIRS } from "./work-files.ts";

/** The appends open to whoever holds a batch's lock. Each is synced, and read back, before it returns. */
export class Writer {
  constructor(
    private readonly workDir: string,
    private readonly readBack: () => Promise<void>,
  ) {}

  appendPairs(rows: readonly PairRow[]): Promise<void> {
    return this.#append(PAIRS, rows);
  }

  appendMatches(rows: readonly MatchRow[]): Promise<void> {
    return this.#append(MATCHES, rows);
  }

  appendJournal(entries: readonly NewJournalEntry[]): Promise<void> {
    const stamped = entries.map((entry) => ({ version: JOURNAL_VERSION, id: randomUUID(), ...entry, at: localTime() }));
    return this.#append(JOURNAL, stamped);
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
