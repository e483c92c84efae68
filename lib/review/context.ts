import type { LimitFunction } from "p-limit";
import type { BatchTallies } from "../agreement/judge-copies.ts";
import type { Database } from "../db/database.ts";
import type { Renditions } from "../images/renditions.ts";
import type { StudyTally } from "../leaderboard/tally.ts";
import type { Changes } from "./changes.ts";
import type { Offload } from "./jobs.ts";
import type { BatchListing } from "./listing-entry.ts";
import type { ServedBatch } from "./served-batch.ts";
import type { Settings } from "./settings.ts";
import type { Ballot } from "./vote-store.ts";

export interface ServedBatches {
  /** In step with its files. */
  open(id: string): Promise<ServedBatch>;
  /** Oldest first. With `partial` it does not wait long for batches that have never been read. */
  list(options?: { partial?: boolean }): Promise<BatchListing[]>;
  /** As of the batch's listing. Null if it could not be read. */
  judgeTalliesOf(id: string): BatchTallies | null;
  /** Likewise. Null too if it is too large for a study. */
  studyTallyOf(id: string): StudyTally | null;
  describe(id: string): Promise<BatchListing>;
  /** Null if there is no such batch. It is known even of one that cannot be opened. */
  nameOf(id: string): Promise<string | null>;
  placeOf(id: string): Promise<{ name: string; workDir: string }>;
  /** For a batch that was deleted: a new one in its place gets another id, and none of its votes. */
  forget(id: string): Promise<void>;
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
  settings: Settings;
  changes: Changes;
  offload: Offload;
  /** The queue of deals from studies. */
  studyDeals: LimitFunction;
  /** Votes that come together share one transaction, and so one wait for the disk. */
  storeVote: (ballot: Ballot) => Promise<boolean>;
}
