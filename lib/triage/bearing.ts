import type { Contest } from "./contenders.ts";
import type { Field } from "./field.ts";
import { chanceOf, eventOf, type Event } from "./samples.ts";

/** The share of plausible answers that must keep the goal for it to be likely. */
export const LIKELY = 0.95;

/** A chance or a variance below this is noise of the sampling. */
const NEGLIGIBLE = 0.01;
/** Beside learning who has each seat, what it is worth to learn whether the present top stays. */
const STAYING_WORTH = 2;
/** The judge may yet answer a waiting pair, at no cost to people. */
const WAITING_WORTH = 0.5;

/** What one answer is expected to do for the goal. */
export interface Bearing {
  pair: number;
  worth: number;
  /** It can move an image whose seat is in doubt. */
  isDecisive: boolean;
  /** One of its answers would leave the seats beyond doubt. */
  mayBeLast: boolean;
}

interface Seating extends Contest {
  /** By contender: it has a seat. */
  seated: Event[];
  /** All of the present top have one. */
  stays: Event;
}

interface Answer {
  event: Event;
  chance: number;
}

/** How much of an event's variance goes once the answer is known. */
function explained(own: Event, answers: readonly Answer[]): number {
  return answers.reduce((sum, { event, chance }) => sum + chanceOf(own, event) ** 2 / chance, -(chanceOf(own) ** 2));
}

/** Weighs a pair, given image a's half points in each sample. */
export function weigherOf({ open }: Field, seating: Seating): (pair: number, halves: Uint8Array) => Bearing {
  const { contenders, seats, seated, stays } = seating;
  const chances = seated.map((seat) => chanceOf(seat));
  const isInDoubt = (_: unknown, at: number): boolean => Math.min(chances[at]!, 1 - chances[at]!) > NEGLIGIBLE;
  const doubtfulImages = new Set(contenders.filter(isInDoubt));
  const doubtful = seated.filter(isInDoubt);
  const safe = chances.filter((chance) => chance >= 1 - NEGLIGIBLE).length;
  const settles = ({ event, chance }: Answer): boolean =>
    safe + doubtful.filter((seat) => chanceOf(seat, event) >= LIKELY * chance).length >= seats;

  return (pair, halves) => {
    const answers = [0, 1, 2]
      .map((value) => eventOf(halves, value))
      .map((event) => ({ event, chance: chanceOf(event) }))
      .filter(({ chance }) => chance > 0);
    const worth = doubtful.reduce(
      (sum, seat) => sum + explained(seat, answers),
      STAYING_WORTH * explained(stays, answers),
    );
    return {
      pair,
      worth: pair < open.abstained ? worth : worth * WAITING_WORTH,
      isDecisive: doubtfulImages.has(open.a[pair]!) || doubtfulImages.has(open.b[pair]!) || worth > 2 * NEGLIGIBLE,
      mayBeLast: answers.some(settles),
    };
  };
}
