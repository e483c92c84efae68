import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { LIMITS } from "../../contract/limits.ts";
import { stampOf, statWorkFile } from "./work-files.ts";

const NEWLINE = 0x0a;
const TAIL_BYTES = 256;

interface LineSink {
  /** The next line waits for a promise that this returns. */
  line(text: string, number: number): Promise<void> | undefined;
  tooLong(number: number, start: string): void;
}

export function readRange(descriptor: number, start: number, end: number): Buffer {
  const buffer = Buffer.allocUnsafe(Math.max(0, end - start));
  return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start));
}

/** Undefined if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isJson(text: string): boolean {
  return jsonIn(text) !== undefined;
}

/** Follows a file of JSON lines that other programs append to, reading each byte once. */
export class LineReader {
  /** A last line that is cut short. It is read again when the file grows. */
  halfWritten: { text: string; number: number } | null = null;
  #stamp = "";
  #inode: bigint | null = null;
  #size = 0;
  #offset = 0;
  #lines = 0;
  /** The bytes before `#offset`, by which a file that was rewritten in place is told from one that grew. */
  #tail: Buffer = Buffer.alloc(0);
  /** What `#offset` is in the midst of: a line past the limit, or a whole row that lacks its newline. */
  #within: "long line" | "whole row" | null = null;

  constructor(
    readonly file: string,
    private readonly sink: LineSink,
  ) {}

  /** After `replaced`, what was read before is void: start again with a new reader. */
  async read(): Promise<"same" | "grown" | "replaced"> {
    const stamp = stampOf(statWorkFile(this.file));
    if (stamp === this.#stamp) return "same";
    if (stamp === "") return "replaced";
    const descriptor = openSync(this.file, "r");
    try {
      const stats = fstatSync(descriptor, { bigint: true });
      const size = Number(stats.size);
      if (this.#inode !== null && !this.#continues(descriptor, stats.ino, size)) return "replaced";
      this.halfWritten = null;
      while (await this.#readChunk(descriptor, size)) await setImmediate();
      this.#tail = readRange(descriptor, Math.max(0, this.#offset - TAIL_BYTES), this.#offset);
      this.#stamp = stampOf(stats);
      this.#inode = stats.ino;
      this.#size = size;
      return "grown";
    } finally {
      closeSync(descriptor);
    }
  }

  #continues(descriptor: number, inode: bigint, size: number): boolean {
    if (inode !== this.#inode || size <= this.#size) return false;
    const around = readRange(descriptor, this.#offset - this.#tail.length, this.#offset + 1);
    if (!around.subarray(0, -1).equals(this.#tail)) return false;
    // A row written straight onto one that lacked its newline spoils a line that was already counted.
    return this.#within !== "whole row" || around.subarray(-1).toString().trim() === "";
  }

  /** Says whether there is more to read. */
  async #readChunk(descriptor: number, size: number): Promise<boolean> {
    const chunk = readRange(descriptor, this.#offset, Math.min(size, this.#offset + LIMITS.bytesPerLine + 1));
    if (chunk.length === 0) return false;
    const isLast = this.#offset + chunk.length >= size;
    let start = 0;
    if (this.#within) {
      start = chunk.indexOf(NEWLINE) + 1;
      if (start > 0) this.#within = null;
      else start = chunk.length;
    }
    const end = Math.max(start, chunk.lastIndexOf(NEWLINE) + 1);
    if (end > start) await this.#take(chunk.toString("utf8", start, end - 1).split("\n"));
    this.#offset += end;

    if (end === 0 && chunk.length > LIMITS.bytesPerLine) {
      this.sink.tooLong(++this.#lines, chunk.toString());
      this.#within = "long line";
      return true;
    }
    if (isLast && end < chunk.length) await this.#takeUnterminated(chunk.subarray(end));
    return !isLast;
  }

  async #takeUnterminated(bytes: Buffer): Promise<void> {
    const text = bytes.toString().trim();
    if (isJson(text)) {
      await this.#take([text]);
      this.#offset += bytes.length;
      this.#within = "whole row";
    } else if (text !== "") {
      this.halfWritten = { text, number: this.#lines + 1 };
    }
  }

  async #take(lines: string[]): Promise<void> {
    for (const line of lines) {
      // Trimming also drops a carriage return and a byte-order mark.
      const text = line.trim();
      this.#lines++;
      const waiting = text === "" ? undefined : this.sink.line(text, this.#lines);
      if (waiting) await waiting;
    }
  }
}
