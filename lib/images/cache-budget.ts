import { existsSync, statSync } from "node:fs";
import { readdir, rm, stat, utimes } from "node:fs/promises";
import path from "node:path";
import pMap from "p-map";
import { ENCODINGS } from "../contract/renditions.ts";

/** Nothing else is ever removed, whatever folder the cache was given. */
const RENDITION_NAME = new RegExp(`[0-9a-f]{64}-[a-z]+\\.(${ENCODINGS.join("|")})$`);
/** A sweep reads the whole cache, so one is made only when this share of the budget has been added. */
const SWEEP_SHARE = 0.1;
/** A path that was just handed out may not have been opened yet. */
const IN_USE_MS = 60_000;
/** Another sweep has just removed it. */
const GONE = { size: 0, mtimeMs: 0 };

/** Keeps a cache of renditions near a size, by removing those that have gone unused the longest. */
export class CacheBudget {
  readonly #dir: string;
  readonly #bytes: number;
  /** What earlier runs left is unknown, so the first addition sweeps. */
  #added = Infinity;

  constructor(dir: string, bytes: number) {
    this.#dir = dir;
    this.#bytes = bytes;
  }

  async markUsed(file: string): Promise<void> {
    const now = new Date();
    if (Number(now) - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < IN_USE_MS / 2) return;
    // A cache that cannot be written to can still be served.
    await utimes(file, now, now).catch(() => undefined);
  }

  /** Counts a new file, and sweeps when it is time. Never fails: what one sweep misses, the next removes. */
  async add(bytes: number): Promise<void> {
    this.#added += bytes;
    if (this.#added < this.#bytes * SWEEP_SHARE) return;
    this.#added = 0;
    await this.sweep(this.#bytes).catch(() => undefined);
  }

  /** Keeps about this many bytes, and whatever is in use. */
  async sweep(bytes: number): Promise<void> {
    if (!existsSync(this.#dir)) return;
    const names = (await readdir(this.#dir, { recursive: true })).filter((name) => RENDITION_NAME.test(name));
    const files = await pMap(
      names.map((name) => path.join(this.#dir, name)),
      async (file) => {
        const { size, mtimeMs } = await stat(file).catch(() => GONE);
        return { file, size, used: mtimeMs };
      },
      { concurrency: 2 },
    );
    let kept = 0;
    for (const { file, size, used } of files.sort((a, b) => b.used - a.used)) {
      kept += size;
      if (kept > bytes && Date.now() - used > IN_USE_MS) await rm(file, { force: true });
    }
  }
}
