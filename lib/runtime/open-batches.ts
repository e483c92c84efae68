import { setFlagsFromString } from "node:v8";
import { Batch } from "../folder/batch/batch.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { rankTournament, type Ranked } from "../ranking/report.ts";
import type { Tournament } from "../ranking/tournament.ts";
import type { ServedBatch } from "../review/context.ts";
import type { Offload } from "../review/jobs.ts";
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
  knownHashes(id: string): Promise<FileHashes["known"]>;
  queue<Result>(id: string, write: () => Promise<Result>): Promise<Result>;
}

/** The batches held in memory: those in use, and no others. */
export class OpenBatches {
  readonly #held = new Map<string, { batch: Promise<ServedBatch>; usedAt: number }>();

  constructor(private readonly opening: Opening) {}

  get size(): number {
    return this.#held.size;
  }

  /** In step with its files. One opened `inPassing`, only to be listed, is the first to be let go. */
  async get(place: Place, { inPassing = false } = {}): Promise<ServedBatch> {
    const held = this.#held.get(place.id) ?? { batch: this.#load(place), usedAt: -Infinity };
    if (!inPassing) held.usedAt = performance.now();
    this.#held.set(place.id, held);
    this.#trim(place.id);
    try {
      const batch = await held.batch;
      await batch.refresh();
      // Reading a large batch again would cost more than holding it for a while.
      if (batch.ledger.pairs.size >= 10 * FITTED_IN_PLACE) held.usedAt = performance.now();
      return batch;
    } catch (error) {
      this.#held.delete(place.id);
      throw error;
    }
  }

  imagesChanged(id: string): void {
    this.#held.get(id)?.batch.then(
      ({ images }) => images.outdate(),
      () => undefined,
    );
  }

  /** A request that still has one of them finishes safely, since every write takes the folder's lock. */
  releaseIdle(): void {
    for (const [id, { usedAt }] of this.#held) {
      if (performance.now() - usedAt > IDLE_MS && (usedAt > -Infinity || this.#held.size > MOST_OPEN / 2))
        this.#held.delete(id);
    }
  }

  #trim(keep: string): void {
    if (this.#held.size <= MOST_OPEN) return;
    const others = [...this.#held].filter(([id]) => id !== keep);
    const [oldest] = others.reduce((least, entry) => (entry[1].usedAt < least[1].usedAt ? entry : least));
    this.#held.delete(oldest);
  }

  async #load({ id, name, workDir }: Place): Promise<ServedBatch> {
    const { directories, knownHashes, queue } = this.opening;
    const batch = await Batch.open(workDir, {
      hashes: new FileHashes(directories, await knownHashes(id)),
      rank: (tournament) => this.#rank(tournament),
      queue: (write) => queue(id, write),
    });
    if (batch.ledger.pairs.size >= HEAVY.pairs) setFlagsFromString(HEAVY.flag);
    return Object.assign(batch, { id, name });
  }

  async #rank(tournament: Tournament): Promise<Ranked> {
    const { games, images } = tournament;
    if (games.score.length < FITTED_IN_PLACE) return rankTournament(tournament);
    const hashes = images.map((image) => image.sha256);
    return { ...tournament, standings: await this.opening.offload("standings", games, hashes) };
  }
}
