import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Database } from "../../db/database.ts";
import type { Peers } from "../../db/peers.ts";
import { statFile } from "../../folder/disk/file-hashes.ts";
import { ID_FILE, readIdFile } from "../../folder/disk/id-file.ts";
import { stampOf } from "../../folder/disk/work-files.ts";
import { workFingerprint } from "../../folder/search/fingerprint.ts";
import { inodeOf, mayBeSameImages, traitsOf } from "../../folder/search/folder-traits.ts";
import { assignIds, type Sighting } from "./assign-ids.ts";
import { KnownPlaces, type StoredPlace } from "./known-places.ts";
import { idFromPath, type Place } from "./places.ts";

const FOLDERS_PER_TURN = 100;

/** A work folder that a sweep came upon. */
export interface Found {
  workDir: string;
  name: string;
  /** Its `workFingerprint`. */
  work: string;
}

type Seen = Omit<StoredPlace, "id">;

export interface Move {
  id: string;
  from: Sighting;
  to: Sighting;
}

interface Host {
  db: Database;
  peers: Peers;
  /** The hashes of a batch's images, for one that was indexed before places were stored. */
  indexedImages(ids: string[]): Promise<Map<string, string[]>>;
  /** Runs before the new places are stored, so that after a crash it runs again. */
  beforeMoves(moves: Move[]): Promise<void>;
}

/** The id file counts, since it may be the last to arrive of a folder that is being copied. */
function stampWith(workDir: string, work: string): string {
  return `${work},${stampOf(statFile(workDir + path.sep + ID_FILE))}`;
}

/** Knows which batch each work folder holds, as folders are renamed, copied, restored and replaced. */
export class BatchIds {
  /** By id. */
  readonly places = new Map<string, Place>();
  #byWorkDir = new Map<string, { place: Place; seen: Seen }>();
  readonly #known: KnownPlaces;

  constructor(private readonly host: Host) {
    this.#known = new KnownPlaces(host.db);
  }

  at(workDir: string): Place | undefined {
    return this.#byWorkDir.get(workDir)?.place;
  }

  isTaken(id: string): boolean {
    return this.#known.all.has(id);
  }

  /** Whether the folder at this place is still that batch, whatever has happened since the last sweep. */
  async isCurrent(place: Place): Promise<boolean> {
    const { id, workDir } = place;
    const last = this.#byWorkDir.get(workDir);
    if (last?.place !== place) return false;
    if (readIdFile(workDir) === id || stampWith(workDir, workFingerprint(workDir)) === last.seen.stamp) return true;
    const { inode, writtenId, images } = await traitsOf(workDir);
    if (inode !== last.seen.inode || writtenId !== last.seen.writtenId) return false;
    return writtenId === null || mayBeSameImages(images, last.seen.images);
  }

  /** The id stays taken, but no folder is recognised as its batch any more, unless by its id file. */
  forget(id: string): Promise<void> {
    return this.host.peers.queue("places", async () => {
      await this.#known.catchUp();
      await this.#known.save([{ id, workDir: "", name: "", inode: "", writtenId: null, images: [], stamp: "" }]);
    });
  }

  /** Takes all that a sweep found, and gives the places that no longer hold their batch. */
  async update(found: readonly Found[]): Promise<Place[]> {
    const next = new Map<string, { place: Place; seen: Seen }>();
    const doubtful: Omit<Seen, "inode" | "images" | "writtenId">[] = [];
    for (const [number, { workDir, name, work }] of found.entries()) {
      if (number % FOLDERS_PER_TURN === FOLDERS_PER_TURN - 1) await setImmediate();
      const [last, stamp] = [this.#byWorkDir.get(workDir), stampWith(workDir, work)];
      if (last && last.seen.stamp !== stamp) {
        const seen = { ...last.seen, ...(await traitsOf(workDir)) };
        if (isDeepStrictEqual(seen, last.seen)) last.seen.stamp = stamp;
      }
      if (last?.seen.stamp === stamp) next.set(workDir, last);
      else doubtful.push({ workDir, name, stamp });
    }
    if (doubtful.length === 0 && next.size === this.#byWorkDir.size) return [];
    const inUse = new Set(Array.from(next.values(), ({ place }) => place.id));
    const identified =
      doubtful.length > 0 ? await this.host.peers.queue("places", () => this.#identify(doubtful, inUse)) : [];
    for (const { id, ...seen } of identified) {
      const { workDir, name } = seen;
      const before = this.at(workDir);
      next.set(workDir, { place: before?.id === id ? before : { id, name, workDir }, seen });
    }
    const left = [...this.places.values()].filter((place) => next.get(place.workDir)?.place !== place);
    this.#byWorkDir = next;
    for (const { id } of left) this.places.delete(id);
    for (const { place } of next.values()) this.places.set(place.id, place);
    return left;
  }

  async #identify(folders: Pick<Seen, "workDir" | "name" | "stamp">[], inUse: Set<string>): Promise<StoredPlace[]> {
    await this.#known.catchUp();
    const stored = this.#known.all;
    const latest = new Map(Array.from(stored.values(), (place) => [place.workDir, place]));
    const seen = new Map<string, Seen>();
    for (const [number, folder] of folders.entries()) {
      if (number % FOLDERS_PER_TURN === FOLDERS_PER_TURN - 1) await setImmediate();
      const last = latest.get(folder.workDir);
      const { inode, writtenId, images } = last?.stamp === folder.stamp ? last : await traitsOf(folder.workDir);
      if (inode !== "") seen.set(folder.workDir, { ...folder, inode, writtenId, images });
    }
    const known = new Map([...(await this.#onlyIndexed([...seen.values()])), ...stored]);
    const ids = assignIds([...seen.values()], known, (id, { inode }) => {
      const place = known.get(id);
      return inUse.has(id) || (place !== undefined && !seen.has(place.workDir) && isStillAt(place, inode));
    });
    const places = [...seen.values()].map((folder): StoredPlace => {
      const id = ids.get(folder)!;
      return { ...folder, id, images: folder.images.length > 0 ? folder.images : (known.get(id)?.images ?? []) };
    });
    const moves = places.flatMap((to) => {
      const from = known.get(to.id);
      return from && from.workDir !== to.workDir ? [{ id: to.id, from, to }] : [];
    });
    if (moves.length > 0) await this.host.beforeMoves(moves);
    const given = new Set(ids.values());
    const replaced = [...known.values()].filter(({ id }) => !stored.has(id) && !given.has(id));
    await this.#known.save([...replaced, ...places.filter((place) => !isDeepStrictEqual(place, stored.get(place.id)))]);
    return places;
  }

  /** Release 0.1 stored no places, but its index says which images the batch at a path had. */
  async #onlyIndexed(folders: Seen[]): Promise<[string, StoredPlace][]> {
    const byId = new Map(folders.map((folder) => [idFromPath(folder.workDir), folder]));
    const indexed = await this.host.indexedImages([...byId.keys()].filter((id) => !this.isTaken(id)));
    return [...indexed].map(([id, hashes]) => {
      const { workDir, name, images } = byId.get(id)!;
      const old = hashes.map((hash) => hash.slice(0, images[0]?.length));
      return [id, { id, workDir, name, images: old, inode: "", writtenId: null, stamp: "" }];
    });
  }
}

/** For a place that this server does not serve. The same inode is the same folder, under another mount. */
function isStillAt({ id, workDir, inode, writtenId }: StoredPlace, otherThan: string): boolean {
  const now = inodeOf(workDir);
  if (now === "" || now === otherThan) return false;
  const written = readIdFile(workDir);
  return written === id || (now === inode && written === writtenId);
}
