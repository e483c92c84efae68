import { setImmediate, setTimeout } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { BatchListing } from "../../review/listing-entry.ts";
import { OUTDATED, type Indexed } from "./batch-index.ts";
import type { Place } from "./places.ts";

const WORKERS = 4;
/** The list waits for this many outdated listings, each of a batch with at most this many images. */
const WORTH_WAITING_FOR = 200;
const PARTIAL_AFTER_MS = 1000;

function oldestFirst(x: BatchListing, y: BatchListing): number {
  if (x.created !== y.created) return x.created < y.created ? -1 : 1;
  return x.name < y.name ? -1 : x.name > y.name ? 1 : 0;
}

/** The listing of every batch, made again in the background when its batch has changed. */
export class Listings {
  readonly #due = new Map<string, Place>();
  readonly #underway = new Map<string, { done: Promise<void>; inTurn: LimitFunction }>();
  #sorted: BatchListing[] | null = null;
  #workers = 0;
  #isClosed = false;

  /** `known` is what an earlier run left. `make` never fails: a batch that cannot be read is listed as broken. */
  constructor(
    readonly known: Map<string, Indexed>,
    private readonly places: ReadonlyMap<string, Place>,
    private readonly make: (place: Place) => Promise<Indexed>,
    private readonly made: (listing: BatchListing) => void,
  ) {}

  /** How many batches have no listing yet. */
  get unread(): number {
    return [...this.#pending()].filter((id) => !this.known.has(id)).length;
  }

  isUnderway(id: string): boolean {
    return this.#underway.has(id);
  }

  outdate(place: Place): void {
    this.#due.set(place.id, place);
  }

  /** Its listing is made again, even if its files are as they were. */
  moved(id: string): void {
    const known = this.known.get(id);
    if (known) this.known.set(id, { ...known, fingerprint: OUTDATED });
    this.#due.delete(id);
    this.#sorted = null;
  }

  remove(id: string): void {
    this.#due.delete(id);
    this.known.delete(id);
    this.#sorted = null;
  }

  /** Starts on what is due, without waiting for it. */
  work(): void {
    while (this.#workers < Math.min(WORKERS, this.#due.size)) void this.#drain();
  }

  /** Made now. */
  async fresh(place: Place): Promise<BatchListing> {
    this.#due.delete(place.id);
    const inTurn = this.#underway.get(place.id)?.inTurn ?? pLimit(1);
    const making = inTurn(() => this.#remake(place));
    const entry = { done: making.then(() => undefined), inTurn };
    this.#underway.set(place.id, entry);
    const listing = await making;
    if (this.#underway.get(place.id) === entry) this.#underway.delete(place.id);
    return listing;
  }

  /** Oldest first. Unless `partial`, it waits for every batch that has no listing yet. */
  async all({ partial = false } = {}): Promise<BatchListing[]> {
    const caughtUp = this.#catchUp();
    await (partial ? Promise.race([caughtUp, setTimeout(PARTIAL_AFTER_MS, null, { ref: false })]) : caughtUp);
    this.#sorted ??= [...this.places.values()]
      .flatMap(({ id, name }) => {
        const listing = this.known.get(id)?.listing;
        // The same folder has another name under another served directory.
        return listing ? [listing.name === name ? listing : { ...listing, name }] : [];
      })
      .sort(oldestFirst);
    return [...this.#sorted];
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#underway.values()].map(({ done }) => done));
  }

  async #catchUp(): Promise<void> {
    const pending = this.#pending();
    for (const id of pending) {
      const images = this.known.get(id)?.listing.images;
      if (images !== undefined && Math.max(images, pending.size) > WORTH_WAITING_FOR) continue;
      const place = this.#isClosed ? undefined : this.#due.get(id);
      await (place ? this.fresh(place) : this.#underway.get(id)?.done);
    }
  }

  #pending(): Set<string> {
    return new Set([...this.#underway.keys(), ...this.#due.keys()]);
  }

  async #remake(place: Place): Promise<BatchListing> {
    const indexed = await this.make(place);
    if (this.places.get(place.id) === place) this.known.set(place.id, indexed);
    this.#sorted = null;
    this.made(indexed.listing);
    return indexed.listing;
  }

  async #drain(): Promise<void> {
    this.#workers++;
    // Much of making a listing is synchronous, and requests must get their turn between two.
    await setImmediate();
    // A copy, so that a batch under a stream of votes is listed once a sweep, and not without pause.
    for (const place of [...this.#due.values()]) {
      if (this.#isClosed) break;
      if (!this.#due.has(place.id)) continue;
      await this.fresh(place);
      await setImmediate();
    }
    this.#workers--;
  }
}
