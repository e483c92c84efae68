import type { Games } from "./tournament.ts";

/** Every game from both of its ends. An image's games fill the slots from `start[image]` up to `start[image + 1]`. */
export interface Schedule {
  start: Int32Array;
  opponent: Int32Array;
  /** The game's place in `Games`. */
  game: Int32Array;
  /** The image's own share of the game. */
  share: Float32Array;
}

export function scheduleOf({ size, a, b, score }: Games): Schedule {
  const start = new Int32Array(size + 1);
  for (const side of [a, b]) for (const image of side) start[image + 1]!++;
  for (let image = 0; image < size; image++) start[image + 1]! += start[image]!;
  const slots = 2 * score.length;
  const schedule = {
    start,
    opponent: new Int32Array(slots),
    game: new Int32Array(slots),
    share: new Float32Array(slots),
  };
  const free = start.slice();
  const enter = (image: number, opponent: number, game: number, share: number): void => {
    const slot = free[image]!++;
    schedule.opponent[slot] = opponent;
    schedule.game[slot] = game;
    schedule.share[slot] = share;
  };
  score.forEach((share, game) => {
    enter(a[game]!, b[game]!, game, share);
    enter(b[game]!, a[game]!, game, 1 - share);
  });
  return schedule;
}

export function opponentsOf({ start, opponent }: Schedule, image: number): Int32Array {
  return opponent.subarray(start[image], start[image + 1]);
}

export function gameSharesOf({ start, share }: Schedule, image: number): Float32Array {
  return share.subarray(start[image], start[image + 1]);
}

export function haveMet(schedule: Schedule, x: number, y: number): boolean {
  return opponentsOf(schedule, x).includes(y);
}

/** Whether every image has played every other. */
export function isRoundRobin({ size, score }: Games): boolean {
  return score.length === (size * (size - 1)) / 2;
}
