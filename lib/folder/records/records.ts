import path from "node:path";
import type * as z from "zod";
import { Journal } from "../../contract/journal.ts";
import { LIMITS } from "../../contract/limits.ts";
import { parseLine } from "../../contract/parse-line.ts";
import type { Summary } from "../../contract/summary-entries.ts";
import { isUsualLook, isUsualPair } from "../../contract/usual-rows.ts";
import { wrongSavingOfLine } from "../../contract/wrong-saving.ts";
import { Ledger } from "../../ranking/ledger.ts";
import { jsonIn, LineReader } from "../disk/line-reader.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS } from "../disk/work-files.ts";
import { OtherLooks } from "./other-looks.ts";

const WARNINGS_KEPT = 1000;

type Schemas = typeof import("./row-schemas.ts");

/** Loaded at the first line that needs them, since that takes longer than ranking a batch of the usual size. */
let schemas: Schemas | undefined;

interface RowFile<Row> {
  name: string;
  schemaIn: (schemas: Schemas) => z.ZodType<Row>;
  isUsual?: (value: unknown) => value is Row;
}

/** The append-only files of a work folder, read into a ledger and a journal. */
export class Records {
  readonly ledger: Ledger;
  readonly journal = new Journal();
  readonly otherLooks = new OtherLooks();
  /** The time on the first pair. */
  started: string | null = null;
  /** How many of the judge's rows were read. */
  looks = 0;
  /** Whether pairs.jsonl has a pair. Without one, the ledger rests on a summary of the verdict, if there is any. */
  hasPairs = false;
  /** Why the verdict of a folder with no pairs gives no summary. */
  summaryFault: string | null = null;
  readonly #readers: LineReader[];
  readonly #unreadable: string[] = [];
  #unlisted = 0;

  constructor(
    private readonly workDir: string,
    summary: Summary | null = null,
  ) {
    this.ledger = new Ledger(summary);
    this.#readers = [
      this.#follow({ name: PAIRS, schemaIn: (all) => all.pairRowSchema, isUsual: isUsualPair }, (row, line) => {
        if (row.a.sha256 === row.b.sha256) return this.#warn(PAIRS, line, "the two files are identical");
        this.started ??= row.at ?? null;
        this.hasPairs = true;
        this.ledger.addPair(row);
      }),
      this.#follow({ name: MATCHES, schemaIn: (all) => all.matchRowSchema, isUsual: isUsualLook }, (row, line) => {
        if (!row.review) this.looks++;
        if (summary) this.#warn(MATCHES, line, `there is no ${PAIRS} to say what its pair is`);
        else this.ledger.addMatch(row, line);
      }),
      this.#follow({ name: OTHER_LOOKS, schemaIn: (all) => all.matchRowSchema, isUsual: isUsualLook }, (row) =>
        this.otherLooks.add(row),
      ),
      this.#follow({ name: JOURNAL, schemaIn: (all) => all.journalEntrySchema }, (entry, line) => {
        this.journal.add(entry);
        if (entry.type === "ruling" && summary && this.ledger.pairs.has(entry.row.pair))
          this.ledger.addMatch(entry.row, line);
      }),
    ];
  }

  /** Whether people have decided anything here. */
  get reviewed(): boolean {
    return this.ledger.reviewed.size > 0 || this.journal.entries.length > 0;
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
    const lastRulings = new Map(this.journal.rulings.map(({ row }) => [row.pair, row]));
    return [
      ...(this.summaryFault ? [this.summaryFault] : []),
      ...[...lastRulings.values()]
        .filter(({ pair, review }) => review.action === "rule" && !this.ledger.pairs.has(pair))
        .map(
          ({ pair }) =>
            `${JOURNAL}: the ruling on pair ${pair} is kept but not counted, since the judge's newer work does not list that pair`,
        ),
      ...this.#unreadable,
      ...strays.slice(0, WARNINGS_KEPT).map(({ row, line }) => `${MATCHES} line ${line}: unknown pair ${row.pair}`),
      ...this.#readers.flatMap(({ file, halfWritten: last }) =>
        last
          ? `${path.basename(file)} line ${last.number}: ${wrongSavingOfLine(last.text) ?? "half-written, not JSON"}`
          : [],
      ),
      ...(unlisted > 0 ? [`${unlisted} more lines could not be used`] : []),
    ];
  }

  #follow<Row>({ name, schemaIn, isUsual }: RowFile<Row>, take: (row: Row, line: number) => void): LineReader {
    const check = (text: string, number: number, loaded: Schemas): void => {
      const { row, cause } = parseLine(text, schemaIn(loaded));
      if (cause === undefined) take(row, number);
      else this.#warn(name, number, wrongSavingOfLine(text) ?? cause);
    };
    return new LineReader(path.join(this.workDir, name), {
      line: (text, number) => {
        const value = isUsual && jsonIn(text);
        if (isUsual?.(value)) take(value, number);
        else if (schemas) check(text, number, schemas);
        else return import("./row-schemas.ts").then((loaded) => check(text, number, (schemas = loaded)));
      },
      tooLong: (number, start) =>
        this.#warn(name, number, wrongSavingOfLine(start) ?? `longer than ${LIMITS.bytesPerLine} bytes`),
    });
  }

  #warn(name: string, line: number, cause: string): void {
    if (this.#unreadable.length < WARNINGS_KEPT) this.#unreadable.push(`${name} line ${line}: ${cause}`);
    else this.#unlisted++;
  }
}
