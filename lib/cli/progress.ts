import { hashTally } from "../folder/disk/hash-tally.ts";

const TERMINAL_TICK_MS = 500;
const LOG_TICK_MS = 2000;
const CLEAR_LINE = "\r\x1b[K";
export const MEGABYTE = 1e6;
/** Less than this is no long work, however busy the machine. */
const WORTH_SHOWING = { files: 500, bytes: 200 * MEGABYTE };

let isLineOpen = false;

/** Call before printing anything else, which would otherwise follow the progress on its line. */
export function clearProgress(): void {
  if (isLineOpen) process.stderr.write(CLEAR_LINE);
  isLineOpen = false;
}

/**
 * Shows what `describe` says on standard error, whenever that changes, until the returned function is called. A
 * terminal gets one line that is written over; a log gets a line every few seconds.
 */
export function showProgress(describe: () => string | null): () => void {
  let ticks = 0;
  let shown: string | null = null;
  const timer = setInterval(() => {
    const { isTTY } = process.stderr;
    if (!isTTY && ++ticks % (LOG_TICK_MS / TERMINAL_TICK_MS) !== 0) return;
    const line = describe();
    if (line === shown) return;
    clearProgress();
    shown = line;
    if (line === null) return;
    process.stderr.write(isTTY ? line : `${line}\n`);
    isLineOpen = isTTY;
  }, TERMINAL_TICK_MS).unref();
  return () => {
    clearInterval(timer);
    clearProgress();
  };
}

export function counted(number: number): string {
  return Math.round(number).toLocaleString("en");
}

/** Null until there is enough to speak of. */
export function imagesHashed(): string | null {
  const { files, bytes } = hashTally;
  if (files < WORTH_SHOWING.files && bytes < WORTH_SHOWING.bytes) return null;
  return `${counted(files)} images hashed (${counted(bytes / MEGABYTE)} MB)`;
}
