import { setFlagsFromString } from "node:v8";
import { FileHashes } from "../../folder/disk/file-hashes.ts";
import { rankTournament, type Ranked } from "../../ranking/report.ts";
import type { Tournament } from "../../ranking/tournament.ts";
import type { Changes } from "../../review/changes.ts";
import type { Offload } from "../../review/jobs.ts";
import { ServedBatch } from "../../review/served-batch.ts";
import type { Place } from "./places.ts";

/** A fit of fewer games than this takes less time than handing it to another thread. */
const FITTED_IN_PLACE = 500;
const MOST_OPEN = 64;
const IDLE_MS = 5 * 60_000;
/**
 * Given the memory, V8 lets garbage grow to several times what is in use, which beside this many pairs is hundreds of
 * megabytes. Collecting sooner costs time, so a server does it only once it has met such a batch.
 */
const HEAVY = { pairs: 30_000, flag: "--heap-growing-percent=30" };

interface Opening {
  directories: readonly string[];
  offload: Offload;
  changes: Changes;
  knownHashes(id: string): Promise<FileHashes["known"]>;
  queue<Result>(place: Place, write: () => Promise<Result>): Promise<Result>;
}

interface Kept {
  batch: ServedBatch;
  usedAt: number;
}

/**
 * The batches in memory: those used lately, and any other for as long as a request or a queue still has it. They go by
 * their places, so a batch that has moved gets a new owner, and what is left of the old one goes with its place.
 */
export class OpenBatches {
  /** So that a batch which is asked for while it is being read, or is still in use, never gets a second owner. */
  readonly #owners = new WeakMap<Place, Promise<ServedBatch> | WeakRef<ServedBatch>>();
  readonly #kept = new Map<Place, Kept>();

  constructor(private readonly opening: Opening) {}

  get size(): number {
    return this.#kept.size;
  }

  /** In step with its files. One opened `inPassing`, only to be listed, is the first to be let go. */
  async get(place: Place, { inPassing = false } = {}): Promise<ServedBatch> {
    const batch = this.find(place) ?? (await this.#load(place));
    this.#keep(place, batch, inPassing);
    await batch.refresh();
    return batch;
  }

  /** Only if it is in memory. */
  find(place: Place): ServedBatch | undefined {
    const owner = this.#owners.get(place);
    return owner instanceof WeakRef ? owner.deref() : undefined;
  }

  release(place: Place): void {
    this.#kept.delete(place);
  }

  releaseIdle(): void {
    for (const [place, { usedAt }] of this.#kept) {
      if (performance.now() - usedAt > IDLE_MS && (usedAt > -Infinity || this.#kept.size > MOST_OPEN / 2))
        this.#kept.delete(place);
    }
  }

  #keep(place: Place, batch: ServedBatch, inPassing: boolean): void {
    const kept = this.#kept.get(place) ?? { batch, usedAt: -Infinity };
    // Reading a large batch again would cost more than holding it for a while.
    if (!inPassing || batch.ledger.pairs.size >= 10 * FITTED_IN_PLACE) kept.usedAt = performance.now();
    if (this.#kept.size >= MOST_OPEN && !this.#kept.has(place)) {
      const [oldest] = [...this.#kept].reduce((least, entry) => (entry[1].usedAt < least[1].usedAt ? entry : least));
      this.#kept.delete(oldest);
    }
    this.#kept.set(place, kept);
  }

  async #load(place: Place): Promise<ServedBatch> {
    const underway = this.#owners.get(place);
    if (underway instanceof Promise) return underway;
    const loading = this.#read(place);
    this.#owners.set(place, loading);
    try {
      const batch = await loading;
      this.#owners.set(place, new WeakRef(batch));
      return batch;
    } catch (error) {
      this.#owners.delete(place);
      throw error;
    }
  }

  async #read(place: Place): Promise<ServedBatch> {
    const { id, name, workDir } = place;
    const { directories, knownHashes, queue, offload, changes } = this.opening;
    const batch = await ServedBatch.serve({
      ...{ id, name, workDir, offload, changes },
      hashes: new FileHashes(directories, await knownHashes(id)),
      rank: (tournament) => this.#rank(tournament),
      queue: (write) => queue(place, write),
    });
    if (batch.ledger.pairs.size >= HEAVY.pairs) setFlagsFromString(HEAVY.flag);
    return batch;
  }

  async #rank(tournament: Tournament): Promise<Ranked> {
    const { games, images } = tournament;
    if (games.score.length < FITTED_IN_PLACE) return rankTournament(tournament);
    const hashes = images.map((image) => image.sha256);
    return { ...tournament, standings: await this.opening.offload("standings", games, hashes) };
  }
}
