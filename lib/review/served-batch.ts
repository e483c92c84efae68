import pLimit, { type LimitFunction } from "p-limit";
import { SERVER, type Actor } from "../accounts/actor.ts";
import { Batch, type BatchOptions } from "../folder/batch/batch.ts";
import { SharedRuns } from "../folder/coalesced.ts";
import type { Writer } from "../folder/records/writer.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import type { Schedule } from "../ranking/schedule.ts";
import type { Tangle } from "../ranking/tangles.ts";
import type { Certainty } from "../triage/certainty/certainty.ts";
import type { Change, Changes } from "./changes.ts";
import { Crowd } from "./crowd.ts";
import { eventsOfEntries } from "./entry-events.ts";
import { FolderCopy } from "./folder-copy.ts";
import { holdBack } from "./hold-back.ts";
import type { Offload } from "./jobs.ts";
import { JudgeTallies } from "./judge-tallies.ts";
import { LastResult } from "./last-result.ts";
import { Planner } from "./planner.ts";
import type { ReviewEvent } from "./review-event.ts";
import { StudyTallies } from "./study-tallies.ts";

interface Serving extends BatchOptions {
  id: string;
  /** The folder's path under the served directory. */
  name: string;
  workDir: string;
  offload: Offload;
  changes: Changes;
}

/** Runs under the folder's lock. What it adds to review.jsonl is an event by itself; it adds any others to `events`. */
type CommitJob<Result> = (writer: Writer, events: ReviewEvent[]) => Promise<Result>;

/** A batch that a server has open. It owns every queue and cache that is about this batch, and there is one of it. */
export class ServedBatch extends Batch {
  readonly id: string;
  readonly name: string;
  readonly planner: Planner;
  readonly crowd = new Crowd();
  /** The database settles who gets a question. Taking turns only spares this server's reviewers from racing for each. */
  readonly claims: LimitFunction = pLimit(1);
  /** Votes in a burst share one lock. */
  readonly rulingWrites = new SharedRuns<void>();
  /** Requests during a burst of votes share a run, so that no queue builds up. */
  readonly certaintyRuns = new SharedRuns<{ snapshot: Snapshot; certainty: Certainty | null }>();
  readonly certainty = new LastResult<Certainty>();
  readonly tangles = new LastResult<{ schedule: Schedule; tangles: Tangle[] }>();
  readonly judgeRanks = new LastResult<ReadonlyMap<string, number>>();
  readonly judgeTallies = new JudgeTallies();
  readonly studyTallies = new StudyTallies();
  /** The upright size of each image that was looked at, by hash. */
  readonly sizes = new Map<string, { width: number; height: number }>();
  /** A page has read the ranking since the last change, and will ask again when it hears of the next. */
  isRankingViewed = false;
  /** The database's copy of what people decided here. */
  readonly copy: FolderCopy;
  readonly #deals = new Map<string, LimitFunction>();
  readonly #changes: Changes;

  private constructor(serving: Serving) {
    super(serving.workDir, serving);
    this.id = serving.id;
    this.name = serving.name;
    this.planner = new Planner(this, serving.offload, this.crowd);
    this.#changes = serving.changes;
    this.copy = new FolderCopy(this, serving.changes);
  }

  static async serve(serving: Serving): Promise<ServedBatch> {
    const batch = new ServedBatch(serving);
    await batch.load();
    await serving.changes.introduce(batch);
    await batch.copy.compare();
    return batch;
  }

  /** The file of an image as last seen, without a look at the disk. */
  fileOf(sha256: string): string | undefined {
    const { found, missing } = this.images.locations;
    return (
      found.get(sha256)?.file ??
      missing.get(sha256) ??
      (this.journal.roster.get(sha256) ?? this.ledger.images.get(sha256))?.file
    );
  }

  override async refresh(): Promise<void> {
    await super.refresh();
    await this.copy.compareIfOutdated();
  }

  /** One at a time for each reviewer, or two quick requests would each lease a task. */
  dealInTurn<Result>(reviewerId: string, deal: () => Promise<Result>): Promise<Result> {
    if (!this.#deals.has(reviewerId)) this.#deals.set(reviewerId, pLimit(1));
    return this.#deals.get(reviewerId)!(deal);
  }

  /** Writes to the folder, and then publishes what was written, also if the job failed halfway. */
  async commit<Result>(actor: Actor, job: CommitJob<Result>): Promise<Result> {
    const change: Change = { actor, batchId: this.id, events: [] };
    let isChanged = false;
    try {
      return await super.write(async (writer) => {
        await this.copy.beginWrite();
        const [version, known] = [this.version, this.journal.entries.length];
        try {
          return await job(holdBack(writer, this, this.copy.lost), change.events);
        } finally {
          change.events.push(...eventsOfEntries(this.journal.entries, known));
          isChanged = this.version !== version;
          // Still under the lock, or the next writer would take these lines for ones that a crash left unrecorded.
          await this.copy.endWrite(change);
        }
      });
    } finally {
      if (isChanged || change.events.length > 0) await this.#changes.tell(change);
    }
  }

  /** For code that also serves the command line, and so knows of no actor. */
  override write<Result>(job: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.commit(SERVER, job);
  }
}
