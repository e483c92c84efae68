import { closeSync, fstatSync, openSync } from "node:fs";
import { contentStampOf } from "./work-files.ts";

const WATCH_MS = 3000;
/** A writer that has begun is waited for longer. */
const LONGEST_WATCH_MS = 60_000;
const POLL_MS = 25;

interface ReplacedFile {
  readonly descriptor: number;
  /** Its stamp when it said nothing that the file in its place lacks. */
  taken: string;
  /** Its stamp at the last poll. */
  seen: string;
  readonly since: number;
}

/**
 * Keeps the earlier versions of a file open for a few seconds. A program that opened one just before it was replaced
 * writes to a file that has no name any more, and only this way can that still be read.
 */
export class ReplacedFiles {
  #files: ReplacedFile[] = [];
  #reported: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onRewritten: () => void) {}

  /** The newest that, at the last poll, had been written to. */
  get rewritten(): ReplacedFile | undefined {
    return this.#files.findLast(({ taken, seen }) => taken !== seen);
  }

  /** Call it just before the file is replaced. */
  watch(file: string): void {
    // Windows replaces no file that is open, so nobody can be left writing to it.
    if (process.platform === "win32") return;
    const descriptor = openSync(file, "r");
    const stamp = contentStampOf(fstatSync(descriptor, { bigint: true }));
    this.#files.push({ descriptor, taken: stamp, seen: stamp, since: performance.now() });
    this.#timer ??= setInterval(() => this.#tick(), POLL_MS);
  }

  poll(): void {
    for (const file of this.#files) file.seen = contentStampOf(fstatSync(file.descriptor, { bigint: true }));
  }

  /** Notes that the file in their place has all that they had at the last poll. */
  markTaken(): void {
    for (const file of this.#files) file.taken = file.seen;
  }

  forget(): void {
    this.#close(() => true);
  }

  #tick(): void {
    // A command that is about to end stays for the first tick only.
    this.#timer?.unref();
    this.poll();
    const stamp = this.rewritten?.seen;
    if (stamp && stamp !== this.#reported) this.onRewritten();
    this.#reported = stamp;
    this.#close(({ since, taken, seen }) => performance.now() - since > (taken === seen ? WATCH_MS : LONGEST_WATCH_MS));
  }

  #close(isDone: (file: ReplacedFile) => boolean): void {
    const done = this.#files.filter(isDone);
    for (const { descriptor } of done) closeSync(descriptor);
    this.#files = this.#files.filter((file) => !done.includes(file));
    if (this.#files.length > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
