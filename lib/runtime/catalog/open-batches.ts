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

export interface Opening {
  directories: readonly string[];
  offload: Offload;
  changes: Changes;
  knownHashes(id: string): Promise<FileHashes["known"]>;
  queue<Result>(id: string, write: () => Promise<Result>): Promise<Result>;
}

/** The batches in memory: those used lately, and any other for as long as a request or a queue still has it. */
export class OpenBatches {
  /** So that a batch which is asked for while still in use never gets a second owner. */
  readonly #alive = new Map<string, WeakRef<ServedBatch>>();
  readonly #kept = new Map<string, { batch: Promise<ServedBatch>; usedAt: number }>();

  constructor(private readonly opening: Opening) {}

  get size(): number {
    return this.#kept.size;
  }

  /** In step with its files. One opened `inPassing`, only to be listed, is the first to be let go. */
  async get(place: Place, { inPassing = false } = {}): Promise<ServedBatch> {
    const kept = this.#kept.get(place.id) ?? { batch: this.#load(place), usedAt: -Infinity };
    if (!inPassing) kept.usedAt = performance.now();
    this.#kept.set(place.id, kept);
    this.#trim(place.id);
    try {
      const batch = await kept.batch;
      await batch.refresh();
      // Reading a large batch again would cost more than holding it for a while.
      if (batch.ledger.pairs.size >= 10 * FITTED_IN_PLACE) kept.usedAt = performance.now();
      return batch;
    } catch (error) {
      this.#kept.delete(place.id);
      throw error;
    }
  }

  /** Only if it is in memory. */
  find(id: string): ServedBatch | undefined {
    return this.#alive.get(id)?.deref();
  }

  imagesChanged(id: string): void {
    this.find(id)?.images.outdate();
  }

  releaseIdle(): void {
    for (const [id, { usedAt }] of this.#kept) {
      if (performance.now() - usedAt > IDLE_MS && (usedAt > -Infinity || this.#kept.size > MOST_OPEN / 2))
        this.#kept.delete(id);
    }
  }

  #trim(keep: string): void {
    if (this.#kept.size <= MOST_OPEN) return;
    // One that is still being read has no entry among the living yet.
    const others = [...this.#kept].filter(([id]) => id !== keep && this.find(id));
    if (others.length === 0) return;
    const [oldest] = others.reduce((least, entry) => (entry[1].usedAt < least[1].usedAt ? entry : least));
    this.#kept.delete(oldest);
  }

  async #load({ id, name, workDir }: Place): Promise<ServedBatch> {
    const inUse = this.find(id);
    if (inUse?.workDir === workDir) return inUse;
    const { directories, knownHashes, queue, offload, changes } = this.opening;
    const batch = await ServedBatch.serve({
      ...{ id, name, workDir, offload, changes },
      hashes: new FileHashes(directories, await knownHashes(id)),
      rank: (tournament) => this.#rank(tournament),
      queue: (write) => queue(id, write),
    });
    if (batch.ledger.pairs.size >= HEAVY.pairs) setFlagsFromString(HEAVY.flag);
    this.#alive.set(id, new WeakRef(batch));
    return batch;
  }

  async #rank(tournament: Tournament): Promise<Ranked> {
    const { games, images } = tournament;
    if (games.score.length < FITTED_IN_PLACE) return rankTournament(tournament);
    const hashes = images.map((image) => image.sha256);
    return { ...tournament, standings: await this.opening.offload("standings", games, hashes) };
  }
}
