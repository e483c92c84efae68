import { lstat, readdir, stat, statfs } from "node:fs/promises";
import path from "node:path";
import pMap from "p-map";

/** Leaves some of Node's four threads free for syncing votes. */
const FILES_AT_ONCE = 2;
const LITTLE_SPACE_BYTES = 1024 ** 3;

export interface Size {
  bytes: number;
  /** False where the time ran out, or a folder could not be listed: there is at least this much. */
  complete: boolean;
}

export interface Disk {
  device: number;
  /** What a user other than root may still take. */
  freeBytes: number;
  totalBytes: number;
  low: boolean;
}

export async function diskOf(folder: string): Promise<Disk> {
  const [{ dev }, { bavail, blocks, bsize }] = await Promise.all([stat(folder), statfs(folder)]);
  const freeBytes = bavail * bsize;
  return { device: dev, freeBytes, totalBytes: blocks * bsize, low: freeBytes < LITTLE_SPACE_BYTES };
}

/** The bytes of these files, and of all in these folders, each counted once. Links are not followed. */
export async function sizeOnDisk(places: readonly string[], patienceMs: number = Infinity): Promise<Size> {
  const deadline = performance.now() + patienceMs;
  const size = { bytes: 0, complete: true };
  const unseen = (): string[] => ((size.complete = false), []);
  const seen = new Set<string>();
  async function add(place: string): Promise<string[]> {
    if (performance.now() > deadline) return unseen();
    if (seen.has(place)) return [];
    seen.add(place);
    const stats = await lstat(place).catch(() => undefined);
    if (stats?.isFile()) size.bytes += stats.size;
    return stats?.isDirectory() ? (await readdir(place).catch(unseen)).map((name) => path.join(place, name)) : [];
  }
  // Depth first, so that the time is not spent on folders alone.
  const pending = [places];
  for (let next; (next = pending.pop());) {
    for (const inside of await pMap(next, add, { concurrency: FILES_AT_ONCE }))
      if (inside.length > 0) pending.push(inside);
  }
  return size;
}
