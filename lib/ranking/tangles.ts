import type { Schedule } from "./schedule.ts";

/** A win of the lower-ranked image. Every cycle, of any length, holds at least one. */
export interface Upset {
  winner: number;
  loser: number;
}

/** Images that can each reach every other along wins: a strongly connected group. */
export interface Tangle {
  /** Best-ranked first. */
  images: number[];
  /** Those over the best-ranked images first. */
  upsets: Upset[];
}

/** The images that one image beat (`result` 1), or lost to (0). */
export function* opponentsByResult(
  { start, opponent, share }: Schedule,
  image: number,
  result: 0 | 1,
): Generator<number> {
  for (let slot = start[image]!; slot < start[image + 1]!; slot++) if (share[slot] === result) yield opponent[slot]!;
}

/** The order in which a depth-first walk along wins leaves the images. It keeps its own stack: chains can be long. */
function finishingOrder(schedule: Schedule, size: number): number[] {
  const seen = new Uint8Array(size);
  const cursor = schedule.start.slice();
  const finished: number[] = [];
  for (let root = 0; root < size; root++) {
    const path = seen[root] ? [] : [root];
    while (path.length > 0) {
      const image = path.at(-1)!;
      seen[image] = 1;
      const slot = cursor[image]!++;
      if (slot === schedule.start[image + 1]) finished.push(path.pop()!);
      else if (schedule.share[slot] === 1 && !seen[schedule.opponent[slot]!]) path.push(schedule.opponent[slot]!);
    }
  }
  return finished;
}

/** Kosaraju's algorithm. `place` is each image's place in the ranking; the best-ranked tangle comes first. */
export function tanglesOf(schedule: Schedule, place: Int32Array): Tangle[] {
  const byPlace = (x: number, y: number): number => place[x]! - place[y]!;
  const rootOf = new Int32Array(place.length).fill(-1);
  const tangles: Tangle[] = [];
  for (const root of finishingOrder(schedule, place.length).reverse()) {
    if (rootOf[root]! >= 0) continue;
    rootOf[root] = root;
    const images = [root];
    const upsets: Upset[] = [];
    for (const loser of images) {
      for (const winner of opponentsByResult(schedule, loser, 0)) {
        if (rootOf[winner]! < 0) {
          rootOf[winner] = root;
          images.push(winner);
        }
        if (rootOf[winner] === root && byPlace(winner, loser) > 0) upsets.push({ winner, loser });
      }
    }
    upsets.sort((x, y) => byPlace(x.loser, y.loser) || byPlace(x.winner, y.winner));
    if (images.length > 1) tangles.push({ images: images.sort(byPlace), upsets });
  }
  return tangles.sort((x, y) => byPlace(x.images[0]!, y.images[0]!));
}

/** The shortest cycle through a tangle's upset: its winner, its loser, and on along wins. The last beat the first. */
export function shortestCycle(schedule: Schedule, { winner, loser }: Upset): number[] {
  // Searching backwards from the winner leaves each image pointing to the one that it beat.
  const beaten = new Map([[winner, loser]]);
  for (const image of beaten.keys()) {
    if (beaten.has(loser)) break;
    for (const victor of opponentsByResult(schedule, image, 0)) if (!beaten.has(victor)) beaten.set(victor, image);
  }
  const cycle = [winner];
  for (let image = loser; image !== winner; image = beaten.get(image) ?? winner) cycle.push(image);
  return cycle;
}
