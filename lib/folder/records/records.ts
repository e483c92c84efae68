import path from "node:path";
import type * as z from "zod";
import { Journal } from "../../contract/journal/journal.ts";
import type { Summary } from "../../contract/journal/summary-entries.ts";
import { LIMITS } from "../../contract/limits.ts";
import { parseLine } from "../../contract/parsing/parse-line.ts";
import { wrongSavingOfLine } from "../../contract/parsing/wrong-saving.ts";
import { isUsualLook, isUsualPair } from "../../contract/usual-rows.ts";
import { Ledger } from "../../ranking/ledger.ts";
import { isMarkedArchived } from "../disk/archive-mark.ts";
import { jsonIn, LineReader } from "../disk/line-reader.ts";
import { JOURNAL, MATCHES, OTHER_LOOKS, PAIRS } from "../disk/work-files.ts";
import { KEPT_FOLDER } from "./kept-file.ts";
import { KeptMatches } from "./kept-matches.ts";
import { OtherLooks } from "./other-looks.ts";
import { describeMissing, RulingCopies } from "./ruling-copies.ts";
import { isPeoplesRow } from "./ruling-entries.ts";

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
  /** Whether a judge has written rows to a replaced matches.jsonl that are not carried over yet. They do not count. */
  hasRowsToCarry = false;
  isArchived = false;
  readonly kept: KeptMatches;
  readonly copies: RulingCopies;
  readonly #readers: Record<"pairs" | "matches" | "others" | "journal", LineReader>;
  readonly #unreadable: string[] = [];
  #unlisted = 0;

  constructor(
    private readonly workDir: string,
    summary: Summary | null = null,
  ) {
    this.ledger = new Ledger(summary);
    this.kept = new KeptMatches(workDir);
    this.copies = new RulingCopies(this.ledger);
    this.#readers = {
      pairs: this.#follow({ name: PAIRS, schemaIn: (all) => all.pairRowSchema, isUsual: isUsualPair }, (row, line) => {
        if (row.a.sha256 === row.b.sha256) return this.#warn(PAIRS, line, "the two files are identical");
        this.started ??= row.at ?? null;
        this.hasPairs = true;
        this.ledger.addPair(row);
      }),
      matches: this.#follow(
        { name: MATCHES, schemaIn: (all) => all.matchRowSchema, isUsual: isUsualLook },
        (row, line) => {
          if (!row.review) this.looks++;
          if (summary) return this.#warn(MATCHES, line, `there is no ${PAIRS} to say what its pair is`);
          this.ledger.addMatch(row, line);
          if (isPeoplesRow(row)) this.copies.addRow(row);
        },
      ),
      others: this.#follow({ name: OTHER_LOOKS, schemaIn: (all) => all.matchRowSchema, isUsual: isUsualLook }, (row) =>
        this.otherLooks.add(row),
      ),
      journal: this.#follow({ name: JOURNAL, schemaIn: (all) => all.journalEntrySchema }, (entry) => {
        this.journal.add(entry);
        if (entry.type === "ruling") this.copies.addEntry(entry);
      }),
    };
  }

  /** Whether pairs.jsonl or matches.jsonl lacks rows that review.jsonl has. The ledger has them all the same. */
  get lacksRulings(): boolean {
    return this.copies.missing.pairs.length + this.copies.missing.rows.length > 0;
  }

  /** Whether people have decided anything here. */
  get reviewed(): boolean {
    return this.ledger.reviewed.size > 0 || this.journal.entries.length > 0;
  }

  /** After `replaced`, these records are void. */
  async read(): Promise<"same" | "grown" | "replaced"> {
    const { journal, pairs, matches, others } = this.#readers;
    let result: "same" | "grown" = "same";
    // In the order of writing, so that a ruling on its way is not taken for one that was lost.
    for (const reader of [journal, pairs, matches, others]) {
      const change = await reader.read();
      if (change === "same") continue;
      // The rows that were missing are in the ledger already, and belong after whatever has come since.
      if (change === "replaced" || (reader !== journal && this.lacksRulings)) return "replaced";
      result = change;
    }
    if (result === "grown") this.copies.merge();
    const { hasRowsToCarry, isArchived } = this;
    this.hasRowsToCarry = this.kept.hasRowsToCarry();
    this.isArchived = isMarkedArchived(this.workDir);
    return hasRowsToCarry === this.hasRowsToCarry && isArchived === this.isArchived ? result : "grown";
  }

  /** The lines that stay in their file but do not count, each with its number and the cause. */
  warnings(): string[] {
    const strays = [...this.ledger.strays.values()].flat();
    const unlisted = this.#unlisted + Math.max(0, strays.length - WARNINGS_KEPT);
    return [
      ...(this.summaryFault ? [this.summaryFault] : []),
      ...this.#repairsDue(),
      ...this.copies.unlistedPairs.map(
        (pair) =>
          `${JOURNAL}: the ruling on pair ${pair} is kept but not counted, since the judge's newer work does not list that pair`,
      ),
      ...this.#unreadable,
      ...strays.slice(0, WARNINGS_KEPT).map(({ row, line }) => `${MATCHES} line ${line}: unknown pair ${row.pair}`),
      ...Object.values(this.#readers).flatMap(({ file, halfWritten: last }) =>
        last
          ? `${path.basename(file)} line ${last.number}: ${wrongSavingOfLine(last.text) ?? "half-written, not JSON"}`
          : [],
      ),
      ...(unlisted > 0 ? [`${unlisted} more lines could not be used`] : []),
    ];
  }

  #repairsDue(): string[] {
    const lacking = `${describeMissing(this.copies.missing)}. They still count, since ${JOURNAL} has them, and the next write puts them back`;
    const toCarry = `A judge wrote rows to an earlier ${MATCHES}, which is in ${KEPT_FOLDER}/. They count once the next write has carried them over`;
    return [...(this.lacksRulings ? [lacking] : []), ...(this.hasRowsToCarry ? [toCarry] : [])];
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
