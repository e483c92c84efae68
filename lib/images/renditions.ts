import { randomUUID, subtle } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import pLimit from "p-limit";
import { errorCode, errorMessage, TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { ENCODINGS, SIDES, type RenditionSize } from "../contract/renditions.ts";
import { CacheBudget } from "./cache-budget.ts";
import { fitsIn } from "./decode.ts";
import { encodeRendition } from "./encode.ts";
import { readHeader } from "./header.ts";
import { readImageFile } from "./image-file.ts";

interface RenditionSource {
  path: string;
  sha256: string;
}

interface Rendition {
  path: string;
  /** The MIME type. */
  type: string;
}

/** `whole` is both the view and the full size of an image that needs no shrinking. */
type Variant = RenditionSize | "whole";

/** Raise this when the same source would render differently. */
const CACHE_VERSION = "v3";

/** Copies of images for the browser, cached on disk by the hash of the original. */
export class Renditions {
  readonly #cacheDir: string;
  readonly #budget: CacheBudget;
  readonly #pending = new Map<string, Promise<Rendition>>();
  // Two queues, so that a page of thumbnails never holds up a reviewer. Together they leave one of Node's four
  // worker threads free for syncing votes.
  readonly #thumbQueue = pLimit(1);
  readonly #viewQueue = pLimit(2);

  constructor(cacheDir: string, cacheBytes: number = LIMITS.bytesOfRenditions) {
    this.#budget = new CacheBudget(cacheDir, cacheBytes);
    this.#cacheDir = cacheDir;
  }

  /** The pixels that hash to `source.sha256`. The file at `source.path` is read only when they are not cached. */
  async get(source: RenditionSource, size: RenditionSize): Promise<Rendition> {
    // The hash comes from a batch's files and becomes a file name.
    if (!/^[0-9a-f]{64}$/.test(source.sha256)) throw imageChanged();
    const cached = this.#cached(source.sha256, size);
    if (cached) {
      await this.#budget.markUsed(cached.path);
      return cached;
    }
    const queue = size === "thumb" ? this.#thumbQueue : this.#viewQueue;
    return this.#once(`${source.sha256} ${size} ${source.path}`, () =>
      queue(() => this.#cached(source.sha256, size) ?? this.#render(source, size)),
    );
  }

  /** Removes all that were not used in the last minute. */
  clear(): Promise<void> {
    return this.#budget.sweep(0);
  }

  #cached(sha256: string, size: RenditionSize): Rendition | undefined {
    const variants: Variant[] = mayBeWhole(size) ? ["whole", size] : [size];
    return variants
      .flatMap((variant) => ENCODINGS.map((encoding) => renditionAt(this.#stem(sha256, variant), encoding)))
      .find((rendition) => existsSync(rendition.path));
  }

  async #render(source: RenditionSource, size: RenditionSize): Promise<Rendition> {
    // The very bytes that were hashed are decoded, so a file that changes meanwhile cannot get into the cache.
    const bytes = await readImageFile(source.path);
    const digest = Buffer.from(await subtle.digest("SHA-256", bytes)).toString("hex");
    if (digest !== source.sha256) throw imageChanged();
    const header = await readHeader(bytes);
    const stem = this.#stem(digest, mayBeWhole(size) && fitsIn(header, SIDES.view) ? "whole" : size);
    return this.#once(stem, async () => {
      const { data, encoding } = await encodeRendition(bytes, header, size);
      const rendition = renditionAt(stem, encoding);
      await store(rendition.path, data);
      void this.#budget.add(data.length);
      return rendition;
    });
  }

  #stem(sha256: string, variant: Variant): string {
    return path.join(this.#cacheDir, CACHE_VERSION, sha256.slice(0, 2), `${sha256}-${variant}`);
  }

  /** Joins the work that is under way for `key`, or starts it. */
  #once(key: string, work: () => Promise<Rendition>): Promise<Rendition> {
    const pending = this.#pending.get(key) ?? work().finally(() => this.#pending.delete(key));
    this.#pending.set(key, pending);
    return pending;
  }
}

/** A file gets its name only once all of it is on disk, so that no cut picture is ever served. */
async function store(file: string, data: Buffer): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(draft, data, { flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    if (!["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(error) ?? "")) throw error;
    const message = `The server's disk has no room left to prepare this image (${errorMessage(error)}).`;
    throw new TiebreakError("unavailable", "disk-full", message);
  }
}

function mayBeWhole(size: RenditionSize): boolean {
  return size === "view" || size === "full";
}

function renditionAt(stem: string, encoding: string): Rendition {
  return { path: `${stem}.${encoding}`, type: `image/${encoding}` };
}

function imageChanged(): TiebreakError {
  return new TiebreakError("conflict", "image-changed", "This image has changed since it was judged.");
}
