import { Lowest, type Triangle } from "../ranking/cycles.ts";
import { forEachOpenCycle } from "../ranking/open-cycles.ts";
import { isInTop, type Field } from "./field.ts";

/** More cycles than this are counted, and listed once these are answered. */
const CYCLES_LISTED = 1000;

export interface OpenCycles {
  count: number;
  /** Those on which the goal hangs come first. Then what breaks the most cycles, then what ranks highest. */
  listed: Triangle[];
  decisive: number;
  /** By image: its wins, and its losses, that an answer to a cycle could reverse. */
  winsAtStake: Int32Array;
  lossesAtStake: Int32Array;
}

/** An order of a cycle gives one image a win, and takes one from another. Could that change who has a seat? */
function hangsOn(field: Field): (cycle: Triangle) => boolean {
  const { order, top, level, points, rating, information, place } = field;
  const inPoints = field.isRoundRobin && field.open.abstained === field.open.a.length;
  const standing = inPoints ? points : rating;
  const swing = (image: number): number => (inPoints ? 1 : 1 / information[image]!);
  const lastIn = standing[top.at(-1)!]!;
  const firstOut = level.length > 0 ? lastIn : (standing[order[top.length]!] ?? -Infinity);
  return (cycle) => {
    const inside = cycle.filter((image) => isInTop(field, image));
    const outside = cycle.filter((image) => !isInTop(field, image));
    // The contract calls no order established within a cycle's span, however wide the lead.
    if (outside.length > 0 && inside.some((image) => place[image] === 0)) return true;
    const fallen = Math.min(...inside.map((image) => standing[image]! - swing(image)));
    const risen = Math.max(...outside.map((image) => standing[image]! + swing(image)));
    return fallen < Math.max(firstOut, risen) || risen > lastIn;
  };
}

export function openCyclesOf(field: Field): OpenCycles {
  const { games, size, place, asked, goal } = field;
  const tournament = { games, images: field.hashes.map((sha256) => ({ sha256 })) };
  const winsAtStake = new Int32Array(size);
  const lossesAtStake = new Int32Array(size);
  const cyclesThrough = new Map<number, number>();
  const countWin = (winner: number, loser: number): void => {
    const before = cyclesThrough.get(winner * size + loser) ?? 0;
    cyclesThrough.set(winner * size + loser, before + 1);
    if (before > 0) return;
    winsAtStake[winner]!++;
    lossesAtStake[loser]!++;
  };
  let count = 0;
  forEachOpenCycle(tournament, asked, (x, y, z) => {
    count++;
    countWin(x, y);
    countWin(y, z);
    countWin(z, x);
  });

  const isDecisive = goal.kind === "everything" ? (): boolean => true : hangsOn(field);
  const through = (winner: number, loser: number): number => cyclesThrough.get(winner * size + loser)!;
  const listed = new Lowest<Triangle>(CYCLES_LISTED);
  let decisive = 0;
  if (count > 0) {
    forEachOpenCycle(tournament, asked, (x, y, z) => {
      const cycle: Triangle = [x, y, z];
      const matters = field.seats < size && isDecisive(cycle);
      if (matters) decisive++;
      const breaks = Math.max(through(x, y), through(y, z), through(z, x));
      const key = ((matters ? 0 : size) - breaks) * 3 * size + place[x]! + place[y]! + place[z]!;
      if (listed.admits(key)) listed.add(key, cycle);
    });
  }
  return { count, listed: listed.sorted(), decisive, winsAtStake, lossesAtStake };
}
