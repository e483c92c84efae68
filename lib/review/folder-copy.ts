import pLimit from "p-limit";
import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import { BEGINNING, copiedIds, insertCopies, isLetGo, keptCopies, type LineCopy } from "../db/tables/line-copies.ts";
import type { Records } from "../folder/records/records.ts";
import type { Change, Changes, NamedBatch } from "./changes.ts";
import { lineIdOf, lineIdsIn, LostRulings } from "./lost-rulings.ts";
import { changeOfLine } from "./unrecorded.ts";

/** Besides the rulings: what bears on them, and the acts that must not be missing from the audit trail. */
const COPIED = new Set(["cycle-accepted", "cycle-reopened", "answer", "retraction", "signoff", "reopen"]);

/**
 * The database's copy of people's lines in one folder, kept from the first write on. A line that only the folder has
 * was never recorded, as after a crash. One that only the database has is lost.
 */
export class FolderCopy {
  readonly #inTurn = pLimit(1);
  /** The records that were compared with the database, and how far. Null until then, and after a failure. */
  #read: { records: Records; rulings: number; entries: number } | null = null;
  #isInUse = false;
  #isWriting = false;
  #copiedIds = new Set<string>();
  /** Every copy, but only while the folder lacks some. */
  #copies: LineCopy[] = [];
  #lost: { version: string; rulings: LostRulings } | null = null;

  constructor(
    private readonly batch: NamedBatch,
    private readonly changes: Changes,
  ) {}

  get lost(): LostRulings {
    const { version } = this.batch;
    if (this.#lost?.version !== version) this.#lost = { version, rulings: new LostRulings(this.batch, this.#copies) };
    return this.#lost.rulings;
  }

  /** Finds what is lost, and records what is not recorded. */
  compare(): Promise<void> {
    this.#isInUse = true;
    return this.#inTurn(async () => {
      if (this.#isWriting || !(await this.#isOutdated())) return;
      await this.#load();
      await this.#catchUp();
    });
  }

  /** Nothing can be lost while the files only grow. */
  async compareIfOutdated(): Promise<void> {
    if (this.#isInUse && (this.#read?.records !== this.batch.records || this.lost.count > 0)) await this.compare();
  }

  /** Call it under the folder's lock, with `endWrite` to follow. */
  beginWrite(): Promise<void> {
    return this.#inTurn(async () => {
      if (await this.#isOutdated()) await this.#load();
      await (this.#copiedIds.has(BEGINNING) ? this.#catchUp() : this.#begin());
      this.#isWriting = true;
    });
  }

  /** Records a change together with the lines that it wrote. It never fails. */
  endWrite(change: Change): Promise<void> {
    return this.#inTurn(async () => {
      this.#isWriting = false;
      const copies = this.#takeNew();
      if (await this.changes.record(change, (sql) => insertCopies(sql, this.batch.id, copies))) this.#keep(copies);
      else this.#read = null;
    });
  }

  /** Call it in a write, after copies were let go. */
  reload(): Promise<void> {
    return this.#inTurn(() => this.#load());
  }

  /** On another server, a lead may have let the lost rulings go, or somebody may have decided one anew. */
  async #isOutdated(): Promise<boolean> {
    if (this.#read?.records !== this.batch.records) return true;
    const [lost] = this.lost.copies;
    if (!lost) return false;
    const { rulings, entries } = this.batch.journal;
    if (rulings.length > this.#read.rulings || entries.length > this.#read.entries) return true;
    return isLetGo(this.changes.db.sql, this.batch.id, lost.lineId);
  }

  async #load(): Promise<void> {
    const { batch, changes } = this;
    const { records } = batch;
    const stored = await copiedIds(changes.db.sql, batch.id);
    const present = stored.length > 0 ? lineIdsIn(batch).add(BEGINNING) : new Set();
    const isLacking = stored.some(({ lineId, letGo }) => !letGo && !present.has(lineId));
    const copies = isLacking ? await keptCopies(changes.db.sql, batch.id) : [];
    // Another server may have written them just now.
    if (isLacking) await batch.catchUp();
    this.#copies = copies;
    this.#copiedIds = new Set(stored.map(({ lineId }) => lineId));
    this.#read = { records, rulings: 0, entries: 0 };
    this.#lost = null;
  }

  /** What the folder had before its first write here is history, which another trail or none has told. */
  async #begin(): Promise<void> {
    const copies = this.#takeNew();
    await this.#orReadAgain(
      insertCopies(this.changes.db.sql, this.batch.id, [...copies, { lineId: BEGINNING, line: null }]),
    );
    this.#keep(copies);
    this.#copiedIds.add(BEGINNING);
  }

  async #catchUp(): Promise<void> {
    const copies = this.#copiedIds.has(BEGINNING) ? this.#takeNew() : [];
    if (copies.length === 0) return;
    await this.#orReadAgain(this.#recordLate(copies));
    this.#keep(copies);
  }

  /** Whoever stores a line's copy records its act, so that two servers cannot both do it. */
  async #recordLate(copies: LineCopy[]): Promise<void> {
    const { batch, changes } = this;
    const lines = copies.map(({ line }) => line);
    const acts: (Change | null)[] = [];
    for (const line of lines) acts.push(await changeOfLine(changes.db, batch, line, lines));
    if (!acts.some(Boolean)) return void (await insertCopies(changes.db.sql, batch.id, copies));
    await changes.commit(async (sql, recorded) => {
      for (const [at, copy] of copies.entries())
        if ((await insertCopies(sql, batch.id, [copy])) === 1 && acts[at]) recorded.push(acts[at]);
      recorded.sort((x, y) => Number(x.at) - Number(y.at));
    });
  }

  async #orReadAgain(storing: Promise<unknown>): Promise<void> {
    await storing.catch((error: unknown) => {
      this.#read = null;
      throw error;
    });
  }

  /** The lines that the database is not known to have. */
  #takeNew(): LineCopy[] {
    const { records, journal } = this.batch;
    const read = this.#read?.records === records ? this.#read : { rulings: 0, entries: 0 };
    const entries = journal.entries.slice(read.entries).filter(({ type }) => COPIED.has(type));
    const lines: JournalEntry[] = [...journal.rulings.slice(read.rulings), ...entries];
    Object.assign(read, { rulings: journal.rulings.length, entries: journal.entries.length });
    const at = new Date();
    return lines
      .map((line) => ({ lineId: lineIdOf(line), line, at }))
      .filter(({ lineId }) => !this.#copiedIds.has(lineId));
  }

  #keep(copies: readonly LineCopy[]): void {
    for (const { lineId } of copies) this.#copiedIds.add(lineId);
    if (this.#copies.length > 0) this.#copies = [...this.#copies, ...copies];
    this.#lost = null;
  }
}
