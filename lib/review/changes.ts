import type { Actor } from "../accounts/actor.ts";
import { errorMessage } from "../contract/error.ts";
import type { Database } from "../db/client.ts";
import type { Sql } from "../db/sql.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { actsIn } from "./acts.ts";
import type { ReviewEvent } from "./review-event.ts";

/** What one person did at one time. A change to a folder may have no event, as when its files were repaired. */
export interface Change {
  actor: Actor;
  batchId: string | null;
  events: ReviewEvent[];
  /** Only where it is recorded late. */
  at?: Date;
}

export interface NamedBatch extends Batch {
  readonly id: string;
  readonly name: string;
  fileOf(sha256: string): string | undefined;
}

/** Stores what must not be lost, in the transaction of the changes themselves, where no batch can be opened. */
export type Recorder = (sql: Sql, changes: readonly (Change & { batch?: NamedBatch })[]) => Promise<void>;

type Listener = (change: Change) => void | Promise<void>;

/** The one way out for changes. Recorders and listeners know nothing of each other, or of who makes a change. */
export class Changes {
  readonly #recorders: Recorder[] = [];
  readonly #listeners: Listener[] = [];
  readonly #openers: ((batch: NamedBatch) => Promise<void>)[] = [];
  /** Whoever changes a batch has it open, so recorders find its names here. */
  readonly #batches = new Map<string, WeakRef<NamedBatch>>();

  constructor(readonly db: Database) {}

  addRecorder(recorder: Recorder): void {
    this.#recorders.push(recorder);
  }

  addListener(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Hears of each batch that is read into memory, before anybody else gets it. */
  onOpen(opener: (batch: NamedBatch) => Promise<void>): void {
    this.#openers.push(opener);
  }

  async introduce(batch: NamedBatch): Promise<void> {
    this.#batches.set(batch.id, new WeakRef(batch));
    for (const opener of this.#openers) await opener(batch);
  }

  /** Changes the database in one transaction. The job says what it did by adding to `changes`. */
  async commit<Result>(job: (sql: Sql, changes: Change[]) => Promise<Result>): Promise<Result> {
    const changes: Change[] = [];
    const result = await this.db.sql.transaction(async (sql) => {
      const done = await job(sql, changes);
      await this.#record(sql, changes);
      return done;
    });
    for (const change of changes) await this.tell(change);
    return result;
  }

  /** For a change that has been made already. */
  async publish(change: Change): Promise<void> {
    await this.record(change);
    await this.tell(change);
  }

  /**
   * The first half of `publish`, and all that an act needs which changes no page, such as a download. `alongside` is
   * stored with it. It gives false and never fails, since an error would have the caller act again.
   */
  async record(change: Change, alongside?: (sql: Sql) => Promise<unknown>): Promise<boolean> {
    const store = async (sql: Sql): Promise<void> => {
      await this.#record(sql, [change]);
      await alongside?.(sql);
    };
    try {
      await (actsIn(change).length > 0 ? this.db.sql.transaction(store) : alongside?.(this.db.sql));
      return true;
    } catch (error) {
      console.error(`A change by ${change.actor.name} was not recorded: ${errorMessage(error)}`);
      return false;
    }
  }

  /** The second half. */
  async tell(change: Change): Promise<void> {
    for (const listener of this.#listeners) {
      try {
        await listener(change);
      } catch (error) {
        console.error(error);
      }
    }
  }

  async #record(sql: Sql, changes: readonly Change[]): Promise<void> {
    const named = changes.map((change) => ({ ...change, batch: this.#batches.get(change.batchId ?? "")?.deref() }));
    for (const record of this.#recorders) await record(sql, named);
  }
}
