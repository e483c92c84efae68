import type { FolderLock } from "../disk/lock.ts";
import type { Records } from "./records.ts";

/** What a writer needs of a batch: its records, the means to bring them up to date, and its lock. */
export interface RecordSource {
  readonly workDir: string;
  readonly lock: FolderLock;
  readonly records: Records;
  /** When, by `performance.now()`, another program was last seen to add a look. */
  readonly lastLookSeenAt: number;
  catchUp(): Promise<void>;
}
