import type { Database } from "../db/database.ts";
import type { Batch } from "../folder/batch/batch.ts";
import type { Renditions } from "../images/renditions.ts";
import type { Offload } from "./jobs.ts";
import type { BatchListing } from "./listing/batch-listing.ts";

/** A batch that a server has open. */
export interface ServedBatch extends Batch {
  readonly id: string;
  /** The folder's path under the served directory. */
  readonly name: string;
}

export interface ServedBatches {
  /** In step with its files. */
  open(id: string): Promise<ServedBatch>;
  /** Oldest first. With `partial` it does not wait long for batches that have never been read. */
  list(options?: { partial?: boolean }): Promise<BatchListing[]>;
  describe(id: string): Promise<BatchListing>;
  /** Call after any change: verdict.json is brought up to date soon, and open pages hear of it. */
  changed(batch: ServedBatch): void;
  /** Call after a setting has changed, since a listing may depend on it. */
  settingChanged(scope: string): Promise<void>;
  /** Looks for new batches now, and gives the id of the one with this work folder. */
  find(workDir: string): Promise<string>;
  /** Resolves when verdict.json has caught up, unless the batch is too large to wait for. */
  saved(batch: ServedBatch): Promise<void>;
}

/** What the use cases need of a server. */
export interface Context {
  db: Database;
  renditions: Renditions;
  batches: ServedBatches;
  offload: Offload;
}
