import pMap from "p-map";
import { TiebreakError } from "../contract/error.ts";
import { Batch } from "../folder/batch.ts";
import { FileHashes } from "../folder/file-hashes.ts";
import { findWorkFolders } from "../folder/find-batches.ts";
import { coalesced } from "../folder/turns.ts";
import { rankTournament, type Ranked } from "../ranking/report.ts";
import type { Tournament } from "../ranking/tournament.ts";
import { brokenListing, summariseBatch, type BatchListing } from "../review/batch-summary.ts";
import type { Context, ServedBatch, ServedBatches } from "../review/context.ts";
import { placeOf, type Place } from "./places.ts";
import { VerdictKeeper } from "./verdict-keeper.ts";

/** A fit of fewer games than this takes less time than handing it to another thread. */
const FITTED_IN_PLACE = 500;

/** The batches under the served directories. */
export class Catalog implements ServedBatches {
  #places = new Map<string, Place>();
  readonly #open = new Map<string, Promise<ServedBatch>>();
  readonly #keeper = new VerdictKeeper();

  constructor(
    private readonly directories: readonly string[],
    private readonly context: Context,
  ) {}

  async open(id: string): Promise<ServedBatch> {
    const place = await this.#placeOf(id);
    if (!this.#open.has(id)) this.#open.set(id, this.#load(place));
    try {
      const batch = await this.#open.get(id)!;
      await batch.refresh();
      return batch;
    } catch (error) {
      this.#open.delete(id);
      throw error;
    }
  }

  async list(): Promise<BatchListing[]> {
    await this.#scan();
    const listings = await pMap(this.#places.keys(), (id) => this.describe(id), { concurrency: 4 });
    return listings.sort((x, y) => x.created.localeCompare(y.created) || x.name.localeCompare(y.name));
  }

  async describe(id: string): Promise<BatchListing> {
    const place = await this.#placeOf(id);
    try {
      return await summariseBatch(this.context, await this.open(id));
    } catch (error) {
      return brokenListing(place, error);
    }
  }

  changed(batch: ServedBatch): void {
    this.#keeper.schedule(batch);
  }

  async settingChanged(): Promise<void> {
    await this.#scan();
  }

  async find(workDir: string): Promise<string> {
    return (await this.#placeOf(placeOf(workDir, workDir).id)).id;
  }

  saved(batch: ServedBatch): Promise<void> {
    return this.#keeper.saved(batch);
  }

  close(): Promise<void> {
    return this.#keeper.close();
  }

  readonly #scan = coalesced(async (): Promise<void> => {
    const places = new Map<string, Place>();
    for (const directory of this.directories) {
      for (const workDir of await findWorkFolders(directory)) {
        const place = placeOf(directory, workDir);
        places.set(place.id, place);
      }
    }
    this.#places = places;
  });

  async #placeOf(id: string): Promise<Place> {
    if (!this.#places.has(id)) await this.#scan();
    const place = this.#places.get(id);
    if (!place) throw new TiebreakError("not-found", "unknown-batch", `unknown batch ${id}`);
    return place;
  }

  async #load({ id, name, workDir }: Place): Promise<ServedBatch> {
    const hashes = new FileHashes(this.directories);
    const batch = await Batch.open(workDir, { hashes, rank: (tournament) => this.#rank(tournament) });
    return Object.assign(batch, { id, name });
  }

  async #rank(tournament: Tournament): Promise<Ranked> {
    const { games, images } = tournament;
    if (games.score.length < FITTED_IN_PLACE) return rankTournament(tournament);
    return {
      ...tournament,
      standings: await this.context.offload(
        "standings",
        games,
        images.map((image) => image.sha256),
      ),
    };
  }
}
