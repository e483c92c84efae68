import type { Database } from "../../db/database.ts";
import type { KnownPlace } from "./assign-ids.ts";

/** Keeps a query's parameters within what either database takes. */
const ROWS_PER_STEP = 500;

export interface StoredPlace extends KnownPlace {
  /** While the folder's files have this stamp, they need not be read to recognise it. */
  stamp: string;
}

/** Where each batch was last seen, by any server of this database. Use it only in the servers' turn for places. */
export class KnownPlaces {
  /** By id, with the latest sighting last. */
  readonly all = new Map<string, StoredPlace>();
  #turn = 0;

  constructor(private readonly db: Database) {}

  /** Reads only the rows that have been stored since the last call. */
  async catchUp(): Promise<void> {
    const rows = await this.db.batchPlace.findMany({ where: { turn: { gt: this.#turn } }, orderBy: { turn: "asc" } });
    for (const { turn, images, ...row } of rows) this.#note({ ...row, images: JSON.parse(images) as string[] }, turn);
  }

  async save(places: readonly StoredPlace[]): Promise<void> {
    for (let from = 0; from < places.length; from += ROWS_PER_STEP) {
      const some = places.slice(from, from + ROWS_PER_STEP);
      const turn = this.#turn + 1;
      const data = some.map((place) => ({ ...place, images: JSON.stringify(place.images), turn }));
      await this.db.$transaction(async (db) => {
        await db.batchPlace.deleteMany({ where: { id: { in: some.map(({ id }) => id) } } });
        await db.batchPlace.createMany({ data });
      });
      for (const place of some) this.#note(place, turn);
    }
  }

  #note(place: StoredPlace, turn: number): void {
    this.all.delete(place.id);
    this.all.set(place.id, place);
    this.#turn = turn;
  }
}
