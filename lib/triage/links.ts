import type { Games } from "../ranking/tournament.ts";

/** The games by image: those of image i are the slots from `start[i]` up to `start[i + 1]`. */
export interface Links {
  start: Int32Array;
  opponent: Int32Array;
  /** The image's own share of the game. */
  share: Float32Array;
}

export function linksOf({ size, a, b, score }: Games): Links {
  const start = new Int32Array(size + 1);
  for (let game = 0; game < score.length; game++) {
    start[a[game]! + 1]!++;
    start[b[game]! + 1]!++;
  }
  for (let image = 0; image < size; image++) start[image + 1]! += start[image]!;
  const opponent = new Int32Array(2 * score.length);
  const share = new Float32Array(2 * score.length);
  const free = start.slice();
  for (let game = 0; game < score.length; game++) {
    const atA = free[a[game]!]!++;
    const atB = free[b[game]!]!++;
    opponent[atA] = b[game]!;
    opponent[atB] = a[game]!;
    share[atA] = score[game]!;
    share[atB] = 1 - score[game]!;
  }
  return { start, opponent, share };
}

export function opponentsOf({ start, opponent }: Links, image: number): Int32Array {
  return opponent.subarray(start[image], start[image + 1]);
}

export function sharesOf({ start, share }: Links, image: number): Float32Array {
  return share.subarray(start[image], start[image + 1]);
}

export function haveMet(links: Links, x: number, y: number): boolean {
  return opponentsOf(links, x).includes(y);
}
