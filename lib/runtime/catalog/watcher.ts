import { setImmediate, setTimeout } from "node:timers/promises";
import { coalesced } from "../../folder/coalesced.ts";
import { imageFingerprint, workFingerprint } from "../../folder/search/fingerprint.ts";
import { FolderTree } from "../../folder/search/folder-tree.ts";
import type { BatchIds, Found } from "./batch-ids.ts";
import type { Fingerprint } from "./batch-index.ts";
import { batchName, type Place } from "./places.ts";

const BATCHES_PER_TURN = 100;
/** Every sweep looks at every batch's four files, and at about this many images, in rotation. */
const IMAGES_PER_SWEEP = 3000;
const SHORTEST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 1000;
/** While nobody is looking, sweeps take no more than this share of the time. */
const IDLE_SHARE = 0.03;

interface Watched {
  /** The files as they were when the batch was last read, if it has been. */
  fingerprintOf(id: string): Fingerprint | undefined;
  differs(place: Place, part: "work" | "images"): void;
  isBeingRead(id: string): boolean;
  /** It has gone, or moved, or another batch has taken its place. */
  left(place: Place): void;
  swept(): void;
  isLookedAt(): boolean;
}

/** Finds the batches under the served directories, and notices when their files change. */
export class Watcher {
  #last = { cost: 0, endedAt: -Infinity };
  readonly #trees: FolderTree[];
  readonly #stopping = new AbortController();
  #running: Promise<void> = Promise.resolve();
  #sweeps = 0;
  #slices = 1;

  constructor(
    directories: readonly string[],
    private readonly ids: BatchIds,
    private readonly watched: Watched,
  ) {
    this.#trees = directories.map((directory) => new FolderTree(directory));
  }

  /** Whether the last sweep is no older than sweeps are while somebody looks. */
  get isRecent(): boolean {
    return performance.now() - this.#last.endedAt < LONGEST_PAUSE_MS + this.#last.cost;
  }

  start(): void {
    this.#running = this.#run();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#running;
  }

  readonly sweep = coalesced(async (): Promise<void> => {
    const started = performance.now();
    const turn = this.#sweeps++ % this.#slices;
    const isDue = (batch: number): boolean => batch % this.#slices === turn;
    const found = await this.#find(isDue);
    for (const place of await this.ids.update([...found.values()])) this.watched.left(place);
    let number = 0;
    let images = 0;
    for (const place of this.ids.places.values()) {
      if (++number % BATCHES_PER_TURN === 0) await setImmediate();
      const known = this.watched.fingerprintOf(place.id);
      images += known?.files.length ?? 0;
      if (known?.work !== found.get(place.workDir)?.work) this.watched.differs(place, "work");
      // Reading a batch looks at its images too, and in a large one twice is too dear. The next sweep makes up for it.
      const isPutOff = (known?.files.length ?? 0) > IMAGES_PER_SWEEP && this.watched.isBeingRead(place.id);
      if (
        known &&
        isDue(number) &&
        !isPutOff &&
        known.images !== (await imageFingerprint(place.workDir, known.files))
      ) {
        this.watched.differs(place, "images");
      }
    }
    this.#slices = Math.max(1, Math.ceil(images / IMAGES_PER_SWEEP));
    this.#last = { cost: performance.now() - started, endedAt: performance.now() };
    this.watched.swept();
  });

  async #find(isDue: (batch: number) => boolean): Promise<Map<string, Found>> {
    const found = new Map<string, Found>();
    for (const tree of this.#trees) {
      for (const workDir of await tree.workFolders(isDue)) {
        if (found.has(workDir)) continue;
        const name = this.ids.at(workDir)?.name ?? batchName(tree.directory, workDir);
        found.set(workDir, { workDir, name, work: workFingerprint(workDir) });
        if (found.size % BATCHES_PER_TURN === 0) await setImmediate();
      }
    }
    return found;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      const { cost, endedAt } = this.#last;
      const isRested = performance.now() - endedAt > cost / IDLE_SHARE;
      if (isRested || this.watched.isLookedAt()) await this.sweep().catch(console.error);
      const pause = Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, 5 * this.#last.cost));
      await setTimeout(pause, null, { signal, ref: false }).catch(() => undefined);
    }
  }
}
