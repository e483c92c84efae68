import { existsSync } from "node:fs";
import path from "node:path";
import pLimit from "p-limit";
import { errorMessage, TiebreakError } from "../../contract/error.ts";
import type { Journal } from "../../contract/journal/journal.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { itemsOf, type Item, type JsonObject } from "../../contract/verdict.ts";
import type { Ledger } from "../../ranking/ledger.ts";
import { rankTournament, type Ranked } from "../../ranking/report.ts";
import type { Tournament } from "../../ranking/tournament.ts";
import { coalesced } from "../coalesced.ts";
import { FileHashes } from "../disk/file-hashes.ts";
import { FolderLock } from "../disk/lock.ts";
import { explainWriteFailure, goneError, isWritable, readOnlyError } from "../disk/work-files.ts";
import { Records } from "../records/records.ts";
import { Revision } from "../records/revision.ts";
import { SummaryReader } from "../records/summary-reader.ts";
import { VerdictFile } from "../records/verdict-file.ts";
import { Writer } from "../records/writer.ts";
import { BatchImages } from "../search/batch-images.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import { lacksRestatement, repair } from "./repair.ts";

export interface BatchOptions {
  hashes?: FileHashes;
  /** Fits the strengths, on another thread for instance. */
  rank?: (tournament: Tournament) => Promise<Ranked>;
  /** Wraps every write, to queue several servers for the folder's lock. */
  queue?: <Result>(write: () => Promise<Result>) => Promise<Result>;
}

interface Fitted {
  revision: Revision;
  ranked: Ranked;
}

/** One work folder, kept in step with its files. Reading it writes nothing. */
export class Batch {
  /** The folder that holds the images and the work folder. */
  readonly root: string;
  readonly lock: FolderLock;
  readonly verdictFile: VerdictFile;
  readonly images: BatchImages;
  records: Records;
  /** How often the records were read again from the start, as after a file was replaced. */
  rereads = 0;
  /** When, by `performance.now()`, another program was last seen to add a look. */
  lastLookSeenAt = -Infinity;
  readonly #summaries: SummaryReader;
  readonly #readInTurn = pLimit(1);
  readonly #writeInTurn = pLimit(1);
  #changes = 0;
  #revision: Revision | null = null;
  /** The last finished fit, which may not cover the newest rows. */
  #fit: Fitted | null = null;
  #snapshot: Snapshot | null = null;
  #items: { of: unknown; value: Item[] } | null = null;

  protected constructor(
    readonly workDir: string,
    private readonly options: BatchOptions,
  ) {
    this.root = path.dirname(workDir);
    this.lock = new FolderLock(workDir);
    this.verdictFile = new VerdictFile(workDir, { lock: this.lock, onLateSave: () => void this.#repairOrWarn() });
    this.records = new Records(workDir);
    this.images = new BatchImages(this.root, options.hashes ?? new FileHashes(), () => ({
      verdict: this.verdict,
      items: this.items,
      images:
        this.journal.roster.size > 0
          ? new Map<string, ImageRef>([...this.journal.roster, ...this.ledger.images])
          : this.ledger.images,
    }));
    this.#summaries = new SummaryReader(this.root, this.verdictFile, this.images.hashes);
  }

  /** The work folder must exist; any of its files may be absent. */
  static async open(workDir: string, options: BatchOptions = {}): Promise<Batch> {
    const batch = new Batch(path.resolve(workDir), options);
    return batch.load();
  }

  protected async load(): Promise<this> {
    await this.refresh();
    this.lastLookSeenAt = -Infinity;
    return this;
  }

  get ledger(): Ledger {
    return this.records.ledger;
  }

  get journal(): Journal {
    return this.records.journal;
  }

  /** verdict.json as it is on disk, or null. Throws if it cannot be read. */
  get verdict(): JsonObject | null {
    return this.verdictFile.read();
  }

  get items(): Item[] {
    const { verdict } = this;
    if (this.#items?.of !== verdict) this.#items = { of: verdict, value: itemsOf(verdict) };
    return this.#items.value;
  }

  /** Changes with the work files, but not when `verdictFile` writes down what follows from them. */
  get version(): string {
    return `${this.#changes} ${this.verdictFile.revision}`;
  }

  /** Whether people have decided anything here. */
  get reviewed(): boolean {
    return this.records.reviewed;
  }

  /** Whether, when last read, the files lacked something that any `write` puts back. */
  get needsRepair(): boolean {
    return this.records.lacksRulings || this.records.hasRowsToCarry || lacksRestatement(this.records);
  }

  /** The records as they are now. The same object comes back until a row is added. */
  get revision(): Revision {
    if (this.#revision?.number !== this.#changes)
      this.#revision = new Revision(this.#changes, this.workDir, this.records);
    return this.#revision;
  }

  get tournament(): Tournament {
    return this.revision.tournament;
  }

  /** A fit that covers every row read before the call. */
  async ranked(): Promise<Ranked> {
    return (await this.#fitted()).ranked;
  }

  /** Covers every row read before the call. The same object comes back until a file changes. */
  async snapshot(): Promise<Snapshot> {
    const [{ revision, ranked }, locations] = await Promise.all([this.#fitted(), this.images.recent()]);
    const [last, { verdict }] = [this.#snapshot, this];
    if (last?.revision === revision && last.locations === locations && last.onDisk === verdict) return last;
    return (this.#snapshot = new Snapshot(revision, ranked, locations, verdict));
  }

  /** Reads what is new. */
  refresh(): Promise<void> {
    return this.catchUp();
  }

  /** Reads what is new, or with `afresh` everything again. */
  catchUp({ afresh = false } = {}): Promise<void> {
    return this.#readInTurn(async () => {
      if (!existsSync(this.workDir)) throw goneError(this.workDir);
      const { looks } = this.records;
      let { records } = this;
      let change = afresh ? "replaced" : await records.read();
      for (;;) {
        const summary = change === "replaced" ? null : await this.#summaries.summaryFor(records);
        if (change !== "replaced" && summary === records.ledger.summary) break;
        records = new Records(this.workDir, summary);
        change = (await records.read()) === "replaced" ? "replaced" : "grown";
      }
      if (records !== this.records) this.rereads++;
      this.records = records;
      if (change === "grown") this.#changes++;
      if (this.records.looks > looks) this.lastLookSeenAt = performance.now();
    });
  }

  /** Runs a job under the folder's lock, after reading what is new and repairing the files. */
  write<Result>(job: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.withLock(async () => {
      const writer = new Writer(this);
      await repair(this, writer);
      return job(writer);
    });
  }

  /** Keeps Tiebreak's writers out during a job that only reads. */
  withLock<Result>(job: () => Promise<Result>): Promise<Result> {
    const locked = (): Promise<Result> => this.lock.run(job);
    return this.#writeInTurn(async () => {
      this.assertWritable();
      try {
        return await (this.options.queue ? this.options.queue(locked) : locked());
      } catch (error) {
        throw existsSync(this.workDir) ? explainWriteFailure(error, this.workDir) : goneError(this.workDir);
      }
    });
  }

  assertWritable(): void {
    if (!isWritable(this.workDir))
      throw existsSync(this.workDir) ? readOnlyError(this.workDir) : goneError(this.workDir);
  }

  assertTakesDecisions(): void {
    this.assertWritable();
    if (this.journal.signoff) {
      throw new TiebreakError("conflict", "signed-off", "this batch is signed off; a lead must reopen it first");
    }
  }

  async #repairOrWarn(): Promise<void> {
    try {
      await this.write(async () => undefined);
    } catch (error) {
      console.warn(`Could not repair ${this.workDir}: ${errorMessage(error)}`);
    }
  }

  async #fitted(): Promise<Fitted> {
    return this.#fit?.revision.number === this.#changes ? this.#fit : this.#refit();
  }

  readonly #refit = coalesced(async (): Promise<Fitted> => {
    const { revision } = this;
    if (this.#fit?.revision !== revision) {
      this.#fit = { revision, ranked: await (this.options.rank ?? rankTournament)(revision.tournament) };
    }
    return this.#fit;
  });
}
