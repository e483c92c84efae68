import { eachRivalry, type Selection } from "./selection.ts";
import type { StudyBatch } from "./tally.ts";

/** A pair of images, by their places in a batch's tally. */
export interface DrawnPair<Batch extends StudyBatch = StudyBatch> {
  batch: Batch;
  a: number;
  b: number;
}

/** MurmurHash3's finaliser, in which every bit of the input moves every bit of the output. */
function mixed(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** From the last part of its name, which is the same whatever is served. Two prompts may share images. */
function saltOf({ name }: StudyBatch): number {
  let salt = 0;
  for (let at = name.lastIndexOf("/") + 1; at < name.length; at++) salt = mixed(salt + name.charCodeAt(at));
  return salt;
}

/**
 * The next pairs to ask. Each pair has a lot, a number that follows from its images' hashes and so is as good as random,
 * and pairs are asked in the order of their lots (Ohlsson's permanent random numbers, 1995). So those asked so far are a
 * simple random sample, in which every pair has the same chance. When a source or a prompt joins, its low lots come
 * first, and the sample is soon one of the larger study.
 *
 * `timesAsked` holds a pair back until all others have been asked as often; with Infinity it is never drawn.
 */
export function drawPairs<Batch extends StudyBatch>(
  { batches }: Selection<Batch>,
  count: number,
  timesAsked: (pair: DrawnPair<Batch>) => number = () => 0,
): DrawnPair<Batch>[] {
  const first: { pair: DrawnPair<Batch>; turn: number }[] = [];
  const lastTurn = (): number => first[count - 1]?.turn ?? Infinity;
  for (const selected of batches) {
    const { batch } = selected;
    const salt = saltOf(batch);
    const seeds = batch.images.map(({ sha256 }) => mixed(parseInt(sha256.slice(0, 8), 16) + salt));
    eachRivalry(selected, (a, b) => {
      const lot = mixed(mixed(Math.min(seeds[a]!, seeds[b]!)) + Math.max(seeds[a]!, seeds[b]!)) / 2 ** 32;
      if (lot >= lastTurn()) return;
      const pair = { batch, a, b };
      const turn = timesAsked(pair) + lot;
      if (turn >= lastTurn()) return;
      first.splice(first.findLastIndex((other) => other.turn <= turn) + 1, 0, { pair, turn });
      first.length = Math.min(first.length, count);
    });
  }
  return first.map(({ pair }) => pair);
}
