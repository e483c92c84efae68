import type { Journal } from "../../contract/journal/journal.ts";
import type { Summary } from "../../contract/journal/summary-entries.ts";
import { askedCycles, forEachOpenCycle } from "../../ranking/open-cycles.ts";
import { tournamentOf, type Tournament } from "../../ranking/tournament.ts";
import type { Records } from "./records.ts";

/** What a batch's records said at one moment. Rows that are read later do not change it. */
export class Revision {
  readonly journal: Journal;
  readonly tournament: Tournament;
  /** The keys of the cycles that people have answered. */
  readonly askedCycles: ReadonlySet<string>;
  /** The judge's ranking, where a folder has only a verdict. */
  readonly summary: Summary | null;
  /** Whether any image is in a pair, retired or not. */
  readonly hasRanking: boolean;
  /** Whether people have decided anything. */
  readonly reviewed: boolean;
  /** How many pairs have a ruling. */
  readonly rulings: number;
  /** The time on the first pair. */
  readonly started: string | null;
  readonly isArchived: boolean;
  readonly warnings: readonly string[];
  #openCycles?: number;

  /** `number` rises whenever one of the three append-only files has changed, or the summary that stands in for two. */
  constructor(
    readonly number: number,
    readonly workDir: string,
    records: Records,
  ) {
    const { ledger } = records;
    this.journal = records.journal.copy();
    this.tournament = tournamentOf(ledger, this.journal.retired);
    this.askedCycles = askedCycles(ledger, this.journal);
    this.summary = ledger.summary;
    this.hasRanking = ledger.images.size > 0;
    this.reviewed = records.reviewed;
    this.rulings = [...ledger.reviewed].filter((pair) => pair.ruling).length;
    this.started = records.started;
    this.isArchived = records.isArchived;
    this.warnings = records.warnings();
  }

  /** How many cycles nobody has answered. */
  get openCycles(): number {
    if (this.#openCycles === undefined) {
      let count = 0;
      forEachOpenCycle(this.tournament, this.askedCycles, () => count++);
      this.#openCycles = count;
    }
    return this.#openCycles;
  }
}
