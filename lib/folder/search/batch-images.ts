import { statSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import type { ImageRef } from "../../contract/rows.ts";
import { textIn, type Item, type JsonObject } from "../../contract/verdict.ts";
import { coalesced } from "../coalesced.ts";
import { statFile, type FileHashes } from "../disk/file-hashes.ts";
import { isNetworkPath } from "../disk/file-names.ts";
import { imagesNamedIn, type NamedImage } from "./brief-images.ts";
import { imageFingerprint } from "./fingerprint.ts";
import { locateImages, Locations, type Located } from "./locator.ts";
import { locateReferences, referenceFiles } from "./references.ts";

/** Larger batches are looked over again only after a pause that grows with their size. */
const ALWAYS_SURVEYED = 200;
const PAUSE_PER_IMAGE_MS = 5;

/** A file that was written to this lately may be halfway through being copied over itself. */
const QUIET_MS = 2000;
const LONGEST_WAIT_MS = 3000;
const POLL_MS = 100;

/** By `ctime`, since a copy may bring the original's `mtime`. */
function hasJustChanged(file: string): boolean {
  try {
    return Math.abs(Date.now() - statSync(file).ctimeMs) < QUIET_MS;
  } catch {
    return false;
  }
}

interface WantedImages {
  verdict: JsonObject | null;
  items: readonly Item[];
  images: ReadonlyMap<string, ImageRef>;
}

/** Keeps track of where one batch's images are, as files are renamed, changed and removed. */
export class BatchImages {
  /** Replaced only when something differs, so that it can key a cache. */
  locations = new Locations();
  #brief = { text: "", images: Promise.resolve<NamedImage[]>([]) };
  #referenceFolders: string[] = [];
  #surveyed = { at: -Infinity, wanted: "" };
  #stamped: { locations: Locations; revision: number; files: string[]; stamps: (string | undefined)[] } | null = null;

  constructor(
    private readonly root: string,
    readonly hashes: FileHashes,
    private readonly wanted: () => WantedImages,
  ) {}

  /** Looks at every file now. */
  readonly survey = coalesced(async (): Promise<Locations> => {
    const wanted = this.wanted();
    const locations = await locateImages(this.root, wanted.items, wanted.images.values(), this.hashes);
    await this.#addReferences(locations, wanted.verdict);
    if (!locations.sameAs(this.locations)) this.locations = locations;
    this.#surveyed = { at: performance.now(), wanted: this.#count(wanted) };
    return this.locations;
  });

  /** Fresh for a batch of the usual size. In a large one, a server's watcher calls `outdate` long before the pause ends. */
  async recent(): Promise<Locations> {
    const size = this.locations.found.size + this.locations.missing.size + this.locations.references.length;
    const isRested = size <= ALWAYS_SURVEYED || performance.now() - this.#surveyed.at > size * PAUSE_PER_IMAGE_MS;
    return isRested || this.#surveyed.wanted !== this.#count(this.wanted()) ? this.survey() : this.locations;
  }

  outdate(): void {
    this.#surveyed.at = -Infinity;
  }

  /** The file that has this hash at this moment, if any. */
  async find(sha256: string): Promise<Located | null> {
    const known = this.locations.found.get(sha256);
    if (known && (await this.hashes.of(path.resolve(this.root, known.file)))?.sha256 === sha256) return known;
    return (await (known ? this.survey() : this.recent())).found.get(sha256) ?? null;
  }

  /** As `find`, but waits a little for a file that is being written, and gives "changing" if that goes on. */
  async findAtRest(sha256: string): Promise<Located | "changing" | null> {
    const lastSeen = this.locations.found.get(sha256)?.file;
    const found = await this.find(sha256);
    const name = lastSeen ?? this.locations.missing.get(sha256);
    if (found || name === undefined || isNetworkPath(name)) return found;
    const file = path.resolve(this.root, name);
    for (const end = performance.now() + LONGEST_WAIT_MS; performance.now() < end; await setTimeout(POLL_MS)) {
      // Some tools remove the file first, which shows only on its folder.
      const isAtRest = !hasJustChanged(statFile(file) ? file : path.dirname(file));
      if ((await this.hashes.of(file))?.sha256 === sha256) return (await this.survey()).found.get(sha256) ?? "changing";
      if (isAtRest) return null;
    }
    return hasJustChanged(file) ? "changing" : this.find(sha256);
  }

  /** The names of the images, and their state as of the last survey. */
  async fingerprint(workDir: string): Promise<{ files: string[]; images: string }> {
    const { locations, hashes } = this;
    if (this.#stamped?.locations !== locations || this.#stamped.revision !== hashes.revision) {
      const found = [...locations.found.values(), ...locations.references].map(({ file }) => file);
      const stamps = found.map((file) => hashes.known.get(this.root + path.sep + file)?.stamp);
      this.#stamped = {
        locations,
        revision: hashes.revision,
        files: [...found, ...locations.missing.values(), ...locations.absentReferences],
        stamps,
      };
    }
    const files = [...this.#stamped.files, ...this.#referenceFolders.map((folder) => `${folder}/`)];
    return { files, images: await imageFingerprint(workDir, files, this.#stamped.stamps) };
  }

  /** Trusts no earlier hash. */
  hashAfresh(): Promise<Locations> {
    this.hashes.known.clear();
    return this.survey();
  }

  async #addReferences(locations: Locations, verdict: JsonObject | null): Promise<void> {
    const text = textIn(verdict?.brief);
    if (text !== this.#brief.text) this.#brief = { text, images: imagesNamedIn(text) };
    const { files, folders } = await referenceFiles(this.root, verdict, this.#brief.images);
    const { references, absent } = await locateReferences(this.root, files, this.hashes, (hash) =>
      locations.found.has(hash),
    );
    Object.assign(locations, { references, absentReferences: absent });
    this.#referenceFolders = folders;
  }

  #count({ verdict, items, images }: WantedImages): string {
    return JSON.stringify([items.length, images.size, verdict?.brief, verdict?.references]);
  }
}
