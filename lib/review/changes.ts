import type { Actor } from "../accounts/actor.ts";
import { errorMessage } from "../contract/error.ts";
import type { Database } from "../db/client.ts";
import type { Sql } from "../db/sql.ts";
import type { ReviewEvent } from "./review-event.ts";

/** What one person did at one time. A change to a folder may have no event, as when its files were repaired. */
export interface Change {
  actor: Actor;
  batchId: string | null;
  events: ReviewEvent[];
}

/** Stores what must not be lost, in the transaction of the changes themselves. */
export type Recorder = (sql: Sql, changes: readonly Change[]) => Promise<void>;

export type Listener = (change: Change) => void | Promise<void>;

/** The one way out for changes. Recorders and listeners know nothing of each other, or of who makes a change. */
export class Changes {
  readonly #recorders: Recorder[] = [];
  readonly #listeners: Listener[] = [];

  constructor(private readonly db: Database) {}

  addRecorder(recorder: Recorder): void {
    this.#recorders.push(recorder);
  }

  addListener(listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Changes the database in one transaction. The job says what it did by adding to `changes`. */
  async commit<Result>(job: (sql: Sql, changes: Change[]) => Promise<Result>): Promise<Result> {
    const changes: Change[] = [];
    const result = await this.db.sql.transaction(async (sql) => {
      const done = await job(sql, changes);
      await this.#record(sql, changes);
      return done;
    });
    for (const change of changes) await this.#tell(change);
    return result;
  }

  /** For a change that is already in a folder. It never fails, since an error would have the caller do it again. */
  async publish(change: Change): Promise<void> {
    await this.db.sql
      .transaction((sql) => this.#record(sql, [change]))
      .catch((error) => console.error(`A change by ${change.actor.name} was not recorded: ${errorMessage(error)}`));
    await this.#tell(change);
  }

  async #record(sql: Sql, changes: readonly Change[]): Promise<void> {
    for (const record of this.#recorders) await record(sql, changes);
  }

  async #tell(change: Change): Promise<void> {
    for (const listener of this.#listeners) {
      try {
        await listener(change);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
