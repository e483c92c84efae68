import path from "node:path";
import type * as z from "zod";
import { journalEntrySchema } from "../contract/journal-entries.ts";
import { Journal } from "../contract/journal.ts";
import { LIMITS } from "../contract/limits.ts";
import { parseLine } from "../contract/parse-line.ts";
import { matchRowSchema, pairRowSchema } from "../contract/rows.ts";
import { Ledger } from "../ranking/ledger.ts";
import { LineReader } from "./line-reader.ts";
import { JOURNAL, MATCHES, PAIRS } from "./work-files.ts";

const WARNINGS_KEPT = 1000;

/** The three append-only files of a work folder, read into a ledger and a journal. */
export class Records {
  readonly ledger = new Ledger();
  readonly journal = new Journal();
  /** The time on the first pair. */
  started: string | null = null;
  /** How many of the judge's rows were read. */
  looks = 0;
  readonly #readers: LineReader[];
  readonly #unreadable: string[] = [];
  #unlisted = 0;

  constructor(private readonly workDir: string) {
    this.#readers = [
      this.#follow(PAIRS, pairRowSchema, (row, line) => {
        if (row.a.sha256 === row.b.sha256) return this.#warn(PAIRS, line, "the two files are identical");
        this.started ??= row.at ?? null;
        this.ledger.addPair(row);
      }),
      this.#follow(MATCHES, matchRowSchema, (row, line) => {
        if (!row.review) this.looks++;
        this.ledger.addMatch(row, line);
      }),
      this.#follow(JOURNAL, journalEntrySchema, (entry) => this.journal.add(entry)),
    ];
  }

  /** After `replaced`, these records are void. */
  async read(): Promise<"same" | "grown" | "replaced"> {
    let result: "same" | "grown" = "same";
    for (const reader of this.#readers) {
      const change = await reader.read();
      if (change === "replaced") return change;
      if (change === "grown") result = change;
    }
    return result;
  }

  /** The lines that stay in their file but do not count, each with its number and the cause. */
  warnings(): string[] {
    const strays = [...this.ledger.strays.values()].flat();
    const unlisted = this.#unlisted + Math.max(0, strays.length - WARNINGS_KEPT);
    return [
      ...this.#unreadable,
      ...strays.slice(0, WARNINGS_KEPT).map(({ row, line }) => `${MATCHES} line ${line}: unknown pair ${row.pair}`),
      ...this.#readers
        .filter((reader) => reader.halfWritten !== null)
        .map((reader) => `${path.basename(reader.file)} line ${reader.halfWritten}: half-written, not JSON`),
      ...(unlisted > 0 ? [`${unlisted} more lines could not be used`] : []),
    ];
  }

  #follow<Row>(name: string, schema: z.ZodType<Row>, take: (row: Row, line: number) => void): LineReader {
    return new LineReader(path.join(this.workDir, name), {
      line: (text, number) => {
        const { row, cause } = parseLine(text, schema);
        if (cause === undefined) take(row, number);
        else this.#warn(name, number, cause);
      },
      tooLong: (number) => this.#warn(name, number, `longer than ${LIMITS.bytesPerLine} bytes`),
    });
  }

  #warn(name: string, line: number, cause: string): void {
    if (this.#unreadable.length < WARNINGS_KEPT) this.#unreadable.push(`${name} line ${line}: ${cause}`);
    else this.#unlisted++;
  }
}
