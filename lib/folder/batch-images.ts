import path from "node:path";
import type { ImageRef } from "../contract/rows.ts";
import type { Item } from "../contract/verdict.ts";
import { coalesced } from "./coalesced.ts";
import type { FileHashes } from "./file-hashes.ts";
import { locateImages, Locations, type Located } from "./locator.ts";

/** Larger batches are looked over again only after a pause that grows with their size. */
const ALWAYS_SURVEYED = 200;
const PAUSE_PER_IMAGE_MS = 0.5;

export interface WantedImages {
  items: readonly Item[];
  images: ReadonlyMap<string, ImageRef>;
}

/** Keeps track of where one batch's images are, as files are renamed, changed and removed. */
export class BatchImages {
  /** Replaced only when something differs, so that it can key a cache. */
  locations = new Locations();
  #surveyed = { at: -Infinity, wanted: "" };

  constructor(
    private readonly root: string,
    readonly hashes: FileHashes,
    private readonly wanted: () => WantedImages,
  ) {}

  /** Looks at every file now. */
  readonly survey = coalesced(async (): Promise<Locations> => {
    const wanted = this.wanted();
    const locations = await locateImages(this.root, wanted.items, wanted.images.values(), this.hashes);
    if (!locations.sameAs(this.locations)) this.locations = locations;
    this.#surveyed = { at: performance.now(), wanted: this.#count(wanted) };
    return this.locations;
  });

  /** Fresh for a batch of the usual size; for 10,000 images, at most five seconds old. */
  async recent(): Promise<Locations> {
    const size = this.locations.found.size + this.locations.missing.size;
    const isRested = size <= ALWAYS_SURVEYED || performance.now() - this.#surveyed.at > size * PAUSE_PER_IMAGE_MS;
    return isRested || this.#surveyed.wanted !== this.#count(this.wanted()) ? this.survey() : this.locations;
  }

  /** The file that has this hash at this moment, if any. */
  async find(sha256: string): Promise<Located | null> {
    const known = this.locations.found.get(sha256);
    if (known && (await this.hashes.of(path.resolve(this.root, known.file)))?.sha256 === sha256) return known;
    return (await (known ? this.survey() : this.recent())).found.get(sha256) ?? null;
  }

  /** Trusts no earlier hash. */
  hashAfresh(): Promise<Locations> {
    this.hashes.known.clear();
    return this.survey();
  }

  #count({ items, images }: WantedImages): string {
    return `${items.length} ${images.size}`;
  }
}
