import type { BatchTallies } from "../../agreement/judge-copies.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { Peers } from "../../db/peers.ts";
import type { Change } from "../../review/changes.ts";
import type { Context, ServedBatches } from "../../review/context.ts";
import type { BatchListing } from "../../review/listing-entry.ts";
import type { ServedBatch } from "../../review/served-batch.ts";
import { BatchIndex } from "./batch-index.ts";
import type { Events } from "../events.ts";
import { Indexer } from "./indexer.ts";
import { Listings } from "./listings.ts";
import { OpenBatches } from "./open-batches.ts";
import { placeOf, type Place } from "./places.ts";
import { VerdictKeeper } from "../verdict-keeper.ts";
import { Watcher } from "./watcher.ts";

/** With no more batches than this, the list looks at every folder first. With more, a sweep a second old will do. */
const SWEPT_ON_REQUEST = 200;

export interface CatalogHost extends Context {
  events: Events;
  peers: Peers;
}

/** The batches under the served directories: found, watched, listed and opened. */
export class Catalog implements ServedBatches {
  readonly #index: BatchIndex;
  readonly #open: OpenBatches;
  readonly #watcher: Watcher;
  readonly #listings: Listings;
  readonly #keeper = new VerdictKeeper();
  readonly #indexer: Indexer;
  readonly #listeners: ((listing: BatchListing) => void)[] = [];

  constructor(
    directories: readonly string[],
    private readonly host: CatalogHost,
  ) {
    this.#index = new BatchIndex(host.db);
    this.#open = new OpenBatches({
      directories,
      offload: host.offload,
      changes: host.changes,
      knownHashes: (id) => this.#index.knownHashes(id),
      queue: (id, write) => host.peers.queue(id, write),
    });
    this.#indexer = new Indexer(host, this.#open, this.#index, this.#keeper);
    this.#watcher = new Watcher(directories, {
      fingerprintOf: (id) => this.#listings.known.get(id)?.fingerprint,
      differs: (place, part) => {
        if (part === "images") this.#open.imagesChanged(place.id);
        this.#listings.outdate(place);
      },
      isBeingRead: (id) => this.#listings.isUnderway(id),
      gone: ({ id }) => {
        this.#listings.remove(id);
        host.events.emit(id);
      },
      swept: () => this.#afterSweep(),
      isLookedAt: () => host.events.hasListeners || this.#watcher.places.size <= SWEPT_ON_REQUEST,
    });
    this.#listings = new Listings(
      new Map(),
      this.#watcher.places,
      (place) => this.#indexer.read(place, this.#listings.known.get(place.id)),
      (listing) => this.#listeners.forEach((listener) => listener(listing)),
    );
    host.changes.addListener((change) => this.#follow(change));
    host.peers.onNews(({ batch, isSetting }) => this.#heard(batch, isSetting));
  }

  /** How many batches were found, are yet to be read, and are held in memory. */
  get counts(): { found: number; unread: number; open: number } {
    return { found: this.#watcher.places.size, unread: this.#listings.unread, open: this.#open.size };
  }

  /** Finds the batches, and goes on to read new ones in the background. */
  async start(): Promise<void> {
    for (const [id, indexed] of await this.#index.load()) this.#listings.known.set(id, indexed);
    await this.#watcher.sweep();
    for (const [id, { listing }] of this.#listings.known) {
      if (this.#watcher.places.has(id)) this.#listeners.forEach((listener) => listener(listing));
      else this.#listings.remove(id);
    }
    this.#watcher.start();
  }

  /** A server of one batch is about to be asked for it, and a large one takes seconds to read. */
  readAhead(): void {
    if (this.#watcher.places.size !== 1) return;
    for (const place of this.#watcher.places.values()) this.#listings.outdate(place);
    this.#listings.work();
  }

  /** Hears of each listing that is made anew, and at the start of each that is known. */
  onListing(listener: (listing: BatchListing) => void): void {
    this.#listeners.push(listener);
  }

  async open(id: string): Promise<ServedBatch> {
    return this.#open.get(await this.#placeOf(id));
  }

  async list(options?: { partial?: boolean }): Promise<BatchListing[]> {
    if (this.#watcher.places.size <= SWEPT_ON_REQUEST || !this.#watcher.isRecent) await this.#watcher.sweep();
    return this.#listings.all(options);
  }

  judgeTalliesOf(id: string): BatchTallies | null {
    return this.#listings.known.get(id)?.judgeTallies ?? null;
  }

  async describe(id: string): Promise<BatchListing> {
    return this.#listings.fresh(await this.#placeOf(id));
  }

  async find(workDir: string): Promise<string> {
    return (await this.#placeOf(placeOf(workDir, workDir).id)).id;
  }

  async nameOf(id: string): Promise<string | null> {
    return (await this.#lookFor(id))?.name ?? null;
  }

  saved(batch: ServedBatch): Promise<void> {
    return this.#keeper.saved(batch);
  }

  async close(): Promise<void> {
    await this.#watcher.stop();
    await this.#listings.close();
    await this.#keeper.close();
  }

  /** Keeps verdict.json, the listing and open pages in step with a change. */
  async #follow({ batchId, events }: Change): Promise<void> {
    // A vote is told of when its ruling has been written.
    if (events.some(({ type }) => type === "vote.cast" || type === "vote.undone")) return;
    const isSetting = events.some(({ type }) => type === "setting.changed");
    if (isSetting) await this.#index.outdate(batchId);
    const batch = batchId === null || isSetting ? undefined : this.#open.find(batchId);
    if (batch) {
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
    const { places } = this.#watcher;
    const affected = id !== null ? [places.get(id)] : isSetting ? places.values() : [];
    for (const place of affected) if (place) this.#listings.outdate(place);
    this.host.events.emit(id);
  }

  #afterSweep(): void {
    this.#listings.work();
    this.#open.releaseIdle();
  }

  async #lookFor(id: string): Promise<Place | undefined> {
    if (!this.#watcher.places.has(id)) await this.#watcher.sweep();
    return this.#watcher.places.get(id);
  }

  async #placeOf(id: string): Promise<Place> {
    const place = await this.#lookFor(id);
    if (!place) throw new TiebreakError("not-found", "unknown-batch", `unknown batch ${id}`);
    return place;
  }
}
