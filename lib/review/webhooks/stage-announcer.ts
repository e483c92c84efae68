import type { WebhookType } from "../../contract/webhook-types.ts";
import type { Database } from "../../db/client.ts";
import { marksOf, setMark } from "../../db/tables/announcements.ts";
import { coalesced } from "../../folder/coalesced.ts";
import type { Stage } from "../../standing/stage.ts";
import type { BatchListing } from "../listing-entry.ts";
import { announce } from "./announce.ts";

const TOPIC = "stage";
const PER_TRANSACTION = 100;

const TYPES: Partial<Record<Stage, WebhookType>> = {
  uncompared: "batch.needs_review",
  review: "batch.needs_review",
  decide: "batch.needs_review",
  ready: "batch.ready",
  stale: "batch.stale",
};

/** A judge at work takes a batch into these and out again, which is no news. Nor is a spell in the archive. */
const PASSED_OVER: Stage[] = ["judging", "broken", "archived"];

function markOf({ stage, round }: BatchListing): string {
  return `${stage} ${round}`;
}

/**
 * Announces a batch's coming to a stage. A judge changes that with no event, so it goes by the listings. After a crash
 * they are made again, and compared with what was last announced.
 */
export class StageAnnouncer {
  readonly #heard: BatchListing[] = [];
  /** By batch. It only spares queries: the database says which server announces. */
  #marks: Map<string, string> | null = null;

  constructor(private readonly db: Database) {}

  hear(listing: BatchListing): void {
    if (!PASSED_OVER.includes(listing.stage)) this.#heard.push(listing);
  }

  /** What fails stays for the next call. */
  readonly flush = coalesced(async (): Promise<void> => {
    while (this.#heard.length > 0) {
      const marks = (this.#marks ??= new Map(
        (await marksOf(this.db.sql, TOPIC)).map((row) => [row.batchId, row.mark]),
      ));
      const listings = this.#heard.slice(0, PER_TRANSACTION);
      if (listings.some((listing) => marks.get(listing.id) !== markOf(listing))) await this.#store(listings);
      for (const listing of listings) marks.set(listing.id, markOf(listing));
      this.#heard.splice(0, listings.length);
    }
  });

  #store(listings: readonly BatchListing[]): Promise<void> {
    return this.db.sql.transaction(async (sql) => {
      // In one order on every server, so that two transactions cannot wait for each other.
      for (const listing of listings.toSorted((x, y) => (x.id < y.id ? -1 : Number(x.id > y.id)))) {
        const type = TYPES[listing.stage];
        if ((await setMark(sql, listing.id, TOPIC, markOf(listing))) && type) await announce(sql, type, listing);
      }
    });
  }
}
