// One clock for all the animations on screen, so that they start together and can be held on a frame.

/** When each of an animation's frames ends, in milliseconds. The last is its length. */
export type FrameEnds = readonly number[];

/** Browsers show a frame with no delay to speak of for this long. */
const [TOO_SHORT_MS, INSTEAD_MS] = [10, 100];

export function frameEnds(delays: readonly number[]): FrameEnds {
  let end = 0;
  return delays.map((delay) => (end += delay <= TOO_SHORT_MS ? INSTEAD_MS : Math.round(delay)));
}

const within = (ends: FrameEnds, time: number): number => ((time % ends.at(-1)!) + ends.at(-1)!) % ends.at(-1)!;

/** Each animation loops at its own length, since cutting one short would show a jump that it does not have. */
export function frameAt(ends: FrameEnds, time: number): number {
  const now = within(ends, time);
  return ends.findIndex((end) => end > now);
}

function boundsAt(ends: FrameEnds, time: number): { start: number; end: number } {
  const [frame, loop] = [frameAt(ends, time), time - within(ends, time)];
  return { start: loop + (ends[frame - 1] ?? 0), end: loop + ends[frame]! };
}

/** The nearest time before or after at which any of the animations shows another frame. */
export function stepTime(all: readonly FrameEnds[], time: number, direction: 1 | -1): number {
  const bounds = all.map((ends) => boundsAt(ends, time));
  return direction > 0 ? Math.min(...bounds.map(({ end }) => end)) : Math.max(...bounds.map(({ start }) => start)) - 1;
}

export class Clock {
  #time = 0;
  #startedAt: number | null = null;

  get time(): number {
    return Math.floor(this.#time + (this.#startedAt === null ? 0 : performance.now() - this.#startedAt));
  }

  set(time: number, playing: boolean): void {
    this.#time = time;
    this.#startedAt = playing ? performance.now() : null;
  }
}
