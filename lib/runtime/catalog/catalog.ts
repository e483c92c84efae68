import type { BatchTallies } from "../../agreement/judge-copies.ts";
import { errorMessage, TiebreakError } from "../../contract/error.ts";
import type { Peers } from "../../db/peers.ts";
import { readIdFile, writeIdFile } from "../../folder/disk/id-file.ts";
import { goneError, isWritable } from "../../folder/disk/work-files.ts";
import { workFingerprint } from "../../folder/search/fingerprint.ts";
import type { StudyTally } from "../../leaderboard/tally.ts";
import type { Change } from "../../review/changes.ts";
import type { Context, ServedBatches } from "../../review/context.ts";
import type { BatchListing } from "../../review/listing-entry.ts";
import type { ReviewEvent } from "../../review/review-event.ts";
import type { ServedBatch } from "../../review/served-batch.ts";
import type { Events } from "../events.ts";
import { VerdictKeeper } from "../verdict-keeper.ts";
import { BatchIds } from "./batch-ids.ts";
import { BatchIndex } from "./batch-index.ts";
import { Indexer } from "./indexer.ts";
import { Listings } from "./listings.ts";
import { Moves } from "./moves.ts";
import { OpenBatches } from "./open-batches.ts";
import type { Place } from "./places.ts";
import { Watcher } from "./watcher.ts";

/** With no more batches than this, the list looks at every folder first. With more, a sweep a second old will do. */
const SWEPT_ON_REQUEST = 200;

interface CatalogHost extends Context {
  events: Events;
  peers: Peers;
}

const DECISIONS: ReviewEvent["type"][] = [
  "vote.cast",
  "vote.undone",
  "votes.applied",
  "entry.recorded",
  "ruling.made",
  "ruling.taken-back",
  "answers.withdrawn",
  "setting.changed",
];

const LEAVE_THE_VERDICT: ReviewEvent["type"][] = ["batch.archived", "batch.brought-back", "batch.pushed"];

/** A change with no event is a write to the folder. Other events, such as a download, tell of reading, which never writes. */
function isDecision(events: readonly ReviewEvent[]): boolean {
  return events.length === 0 || events.some(({ type }) => DECISIONS.includes(type));
}

/** The batches under the served directories: found, watched, listed and opened. */
export class Catalog implements ServedBatches {
  readonly #index: BatchIndex;
  readonly #ids: BatchIds;
  readonly #open: OpenBatches;
  readonly #watcher: Watcher;
  readonly #listings: Listings;
  readonly #keeper = new VerdictKeeper();
  readonly #indexer: Indexer;
  readonly #moves: Moves;
  readonly #listeners: ((listing: BatchListing) => void)[] = [];

  constructor(
    directories: readonly string[],
    private readonly host: CatalogHost,
  ) {
    this.#index = new BatchIndex(host.db);
    this.#moves = new Moves(host);
    this.#ids = new BatchIds({
      db: host.db,
      peers: host.peers,
      indexedImages: (ids) => this.#index.imagesOf(ids),
      beforeMoves: async (moves) => {
        await this.#moves.prepare(moves);
        for (const { id } of moves) this.#listings.moved(id);
      },
    });
    this.#open = new OpenBatches({
      directories,
      offload: host.offload,
      changes: host.changes,
      knownHashes: (id) => this.#index.knownHashes(id),
      queue: (place, write) =>
        host.peers.queue(place.id, async () => {
          if (!(await this.#ids.isCurrent(place))) throw goneError(place.workDir);
          return write();
        }),
    });
    this.#indexer = new Indexer(host, this.#open, this.#index, this.#keeper);
    this.#watcher = new Watcher(directories, this.#ids, {
      fingerprintOf: (id) => this.#listings.known.get(id)?.fingerprint,
      differs: (place, part) => {
        if (part === "images") this.#open.find(place)?.images.outdate();
        this.#listings.outdate(place);
      },
      isBeingRead: (id) => this.#listings.isUnderway(id),
      left: (place) => this.#left(place),
      swept: () => this.#afterSweep(),
      isLookedAt: () => host.events.hasListeners || this.#ids.places.size <= SWEPT_ON_REQUEST,
    });
    this.#listings = new Listings(
      new Map(),
      this.#ids.places,
      (place) => this.#indexer.read(place, this.#listings.known.get(place.id)),
      (listing) => this.#listeners.forEach((listener) => listener(listing)),
    );
    host.changes.addListener((change) => this.#follow(change));
    host.peers.onNews(({ batch, isSetting }) => this.#heard(batch, isSetting));
  }

  /** How many batches were found, are yet to be read, and are in memory. */
  get counts(): { found: number; unread: number; open: number } {
    return { found: this.#ids.places.size, unread: this.#listings.unread, open: this.#open.size };
  }

  /** Finds the batches, and goes on to read new ones in the background. */
  async start(): Promise<void> {
    for (const [id, indexed] of await this.#index.load()) this.#listings.known.set(id, indexed);
    await this.#watcher.sweep();
    for (const [id, { listing }] of this.#listings.known) {
      if (this.#ids.places.has(id)) this.#listeners.forEach((listener) => listener(listing));
      else this.#listings.remove(id);
    }
    this.#watcher.start();
  }

  /** A server of one batch is about to be asked for it, and a large one takes seconds to read. */
  readAhead(): void {
    if (this.#ids.places.size !== 1) return;
    for (const place of this.#ids.places.values()) this.#listings.outdate(place);
    this.#listings.work();
  }

  /** Hears of each listing that is made anew, and at the start of each that is known. */
  onListing(listener: (listing: BatchListing) => void): void {
    this.#listeners.push(listener);
  }

  async open(id: string): Promise<ServedBatch> {
    return this.#open.get(await this.placeOf(id));
  }

  async list(options?: { partial?: boolean }): Promise<BatchListing[]> {
    if (this.#ids.places.size <= SWEPT_ON_REQUEST || !this.#watcher.isRecent) await this.#watcher.sweep();
    return this.#listings.all(options);
  }

  judgeTalliesOf(id: string): BatchTallies | null {
    return this.#listings.known.get(id)?.judgeTallies ?? null;
  }

  studyTallyOf(id: string): StudyTally | null {
    return this.#listings.known.get(id)?.studyTally ?? null;
  }

  async describe(id: string): Promise<BatchListing> {
    return this.#listings.fresh(await this.placeOf(id));
  }

  async find(workDir: string): Promise<string> {
    await this.#watcher.sweep();
    const place = this.#ids.at(workDir);
    if (!place) throw goneError(workDir);
    return place.id;
  }

  /** For a caller that has just made or written many batches by itself. */
  async lookAgain(): Promise<void> {
    await this.#watcher.sweep();
  }

  async placeOf(id: string): Promise<Place> {
    const place = await this.#lookFor(id);
    if (!place) throw new TiebreakError("not-found", "unknown-batch", `unknown batch ${id}`);
    return place;
  }

  async forget(id: string): Promise<void> {
    await this.#ids.forget(id);
    await this.#watcher.sweep();
  }

  /** Whether the batch's records are still as they were when its listing was made. */
  isUpToDate({ id }: BatchListing): boolean {
    const workDir = this.workDirOf(id);
    return workDir !== undefined && this.#listings.known.get(id)?.fingerprint.work === workFingerprint(workDir);
  }

  /** As of the last sweep. */
  workDirOf(id: string): string | undefined {
    return this.#ids.places.get(id)?.workDir;
  }

  /** Whether a batch has this id, or has had it. */
  isTaken(id: string): boolean {
    return this.#ids.isTaken(id);
  }

  async nameOf(id: string): Promise<string | null> {
    return (await this.#lookFor(id))?.name ?? null;
  }

  saved(batch: ServedBatch): Promise<void> {
    return this.#keeper.saved(batch);
  }

  async close(): Promise<void> {
    await this.#watcher.stop();
    await this.#moves.close();
    await this.#listings.close();
    await this.#keeper.close();
  }

  /** Keeps verdict.json, the listing and open pages in step with a change. */
  async #follow({ batchId, events }: Change): Promise<void> {
    if (batchId !== null && isDecision(events)) await this.#writeId(batchId);
    // A vote is told of when its ruling has been written.
    if (events.some(({ type }) => type === "vote.cast" || type === "vote.undone")) return;
    const isSetting = events.some(({ type }) => type === "setting.changed");
    if (isSetting) await this.#index.outdate(batchId);
    const place = batchId === null || isSetting ? undefined : this.#ids.places.get(batchId);
    const batch = place && this.#open.find(place);
    if (batch && !events.some(({ type }) => LEAVE_THE_VERDICT.includes(type))) {
      this.#keeper.schedule(batch);
      this.#indexer.announced(batch);
      // A page that shows the ranking is about to ask again, and meets any failure of the fit itself.
      if (batch.isRankingViewed && this.host.events.hasListeners)
        setImmediate(() => batch.ranked().catch(() => undefined));
      batch.isRankingViewed = false;
    }
    this.#announce(batchId, isSetting);
  }

  #announce(batch: string | null, isSetting: boolean): void {
    this.#heard(batch, isSetting);
    this.host.peers.tell({ batch, isSetting });
  }

  #heard(id: string | null, isSetting: boolean): void {
    if (isSetting) this.host.settings.forget();
    const { places } = this.#ids;
    const affected = id !== null ? [places.get(id)] : isSetting ? places.values() : [];
    for (const place of affected) if (place) this.#listings.outdate(place);
    this.host.events.emit(id);
  }

  /** A batch that is read-only, or out of room, is still known by its place. */
  async #writeId(id: string): Promise<void> {
    const place = await this.#lookFor(id);
    if (!place || readIdFile(place.workDir) === id || !isWritable(place.workDir)) return;
    await writeIdFile(place.workDir, id).catch((error) =>
      console.warn(`Could not write the id of ${place.name}: ${errorMessage(error)}`),
    );
  }

  #left(place: Place): void {
    this.#open.release(place);
    if (this.#ids.places.has(place.id)) this.#listings.moved(place.id);
    else this.#listings.remove(place.id);
    this.host.events.emit(place.id);
  }

  #afterSweep(): void {
    this.#moves.finish();
    this.#listings.work();
    this.#open.releaseIdle();
  }

  async #lookFor(id: string): Promise<Place | undefined> {
    const place = this.#ids.places.get(id);
    if (place && (await this.#ids.isCurrent(place))) return place;
    await this.#watcher.sweep();
    return this.#ids.places.get(id);
  }
}
