import pLimit, { type LimitFunction } from "p-limit";
import { SERVER, type Actor } from "../accounts/actor.ts";
import { Batch, type BatchOptions } from "../folder/batch/batch.ts";
import { SharedRuns } from "../folder/coalesced.ts";
import type { Writer } from "../folder/records/writer.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import type { Schedule } from "../ranking/schedule.ts";
import type { Tangle } from "../ranking/tangles.ts";
import type { Certainty } from "../triage/certainty/certainty.ts";
import type { Changes } from "./changes.ts";
import { Crowd } from "./crowd.ts";
import type { Offload } from "./jobs.ts";
import { JudgeTallies } from "./judge-tallies.ts";
import { LastResult } from "./last-result.ts";
import { Planner } from "./planner.ts";
import type { ReviewEvent } from "./review-event.ts";

export interface Serving extends BatchOptions {
  id: string;
  /** The folder's path under the served directory. */
  name: string;
  workDir: string;
  offload: Offload;
  changes: Changes;
}

/** Runs under the folder's lock. What it adds to review.jsonl is an event by itself; it adds any others to `events`. */
export type CommitJob<Result> = (writer: Writer, events: ReviewEvent[]) => Promise<Result>;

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
  /** The upright size of each image that was looked at, by hash. */
  readonly sizes = new Map<string, { width: number; height: number }>();
  /** A page has read the ranking since the last change, and will ask again when it hears of the next. */
  isRankingViewed = false;
  readonly #deals = new Map<string, LimitFunction>();
  readonly #changes: Changes;

  private constructor(serving: Serving) {
    super(serving.workDir, serving);
    this.id = serving.id;
    this.name = serving.name;
    this.planner = new Planner(this, serving.offload, this.crowd);
    this.#changes = serving.changes;
  }

  static serve(serving: Serving): Promise<ServedBatch> {
    return new ServedBatch(serving).load();
  }

  /** One at a time for each reviewer, or two quick requests would each lease a task. */
  dealInTurn<Result>(reviewerId: string, deal: () => Promise<Result>): Promise<Result> {
    if (!this.#deals.has(reviewerId)) this.#deals.set(reviewerId, pLimit(1));
    return this.#deals.get(reviewerId)!(deal);
  }

  /** Writes to the folder, and then publishes what was written, also if the job failed halfway. */
  async commit<Result>(actor: Actor, job: CommitJob<Result>): Promise<Result> {
    const events: ReviewEvent[] = [];
    let isChanged = false;
    try {
      return await super.write(async (writer) => {
        const [version, known] = [this.version, this.journal.entries.length];
        try {
          return await job(writer, events);
        } finally {
          for (const entry of this.journal.entries.slice(known)) events.push({ type: "entry.recorded", entry });
          isChanged = this.version !== version;
        }
      });
    } finally {
      if (isChanged || events.length > 0) await this.#changes.publish({ actor, batchId: this.id, events });
    }
  }

  /** For code that also serves the command line, and so knows of no actor. */
  override write<Result>(job: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.commit(SERVER, job);
  }
}
