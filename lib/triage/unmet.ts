import { CLOSE_RATIO } from "../ranking/order.ts";
import { gameSharesOf, haveMet, opponentsOf } from "../ranking/schedule.ts";
import type { Field } from "./field.ts";

/** Of a long top, only the last seats are held against the images outside it. */
const SEATS_CHECKED = 32;
/** The contract's mark for `close_to_next`, as a difference of ratings. */
const CLOSE = Math.log(CLOSE_RATIO);

export type Meeting = [number, number];

/** The ranking without the images that need no game. */
function contenderOrder({ order, excused }: Field): Int32Array {
  return order.filter((image) => !excused.has(image));
}

/** Marks the images that a chain of wins and ties puts at or behind one image. */
function shownBehind({ schedule: { start, opponent, share }, size }: Field, leader: number): Uint8Array {
  const reached = new Uint8Array(size);
  reached[leader] = 1;
  const pending = [leader];
  for (let image; (image = pending.pop()) !== undefined;) {
    for (let slot = start[image]!; slot < start[image + 1]!; slot++) {
      if (share[slot]! < 0.5 || reached[opponent[slot]!]) continue;
      reached[opponent[slot]!] = 1;
      pending.push(opponent[slot]!);
    }
  }
  return reached;
}

/** The rivals to which no other rival is known to be equal or better. */
function unbeatenAmong({ schedule, place }: Field, rivals: readonly number[]): number[] {
  const isRival = new Set(rivals);
  const unbeaten = rivals.filter((image) => {
    const shares = gameSharesOf(schedule, image);
    return opponentsOf(schedule, image).every(
      (other, game) =>
        !isRival.has(other) || shares[game] === 1 || (shares[game] === 0.5 && place[other]! > place[image]!),
    );
  });
  return unbeaten.length > 0 ? unbeaten : rivals.slice(0, 1);
}

/** One round of a knockout: pairs that wait for the judge, then the others from the weakest up, which keeps it even. */
function knockout({ schedule, open, order, excused }: Field, entrants: readonly number[]): Meeting[] {
  const free = new Set(entrants);
  const meetings: Meeting[] = [];
  const meet = (x: number, y: number): void => {
    meetings.push([x, y]);
    free.delete(x);
    free.delete(y);
  };
  for (let pair = open.abstained; pair < open.a.length; pair++) {
    if (free.has(open.a[pair]!) && free.has(open.b[pair]!)) meet(open.a[pair]!, open.b[pair]!);
  }
  const rest = [...free];
  for (let at = rest.length - 1; at > 0; at -= 2) {
    if (!haveMet(schedule, rest[at - 1]!, rest[at]!)) meet(rest[at - 1]!, rest[at]!);
  }
  if (meetings.length > 0) return meetings;
  // The last rival beat the seated image and still ranks below it. Another game shows which of the two is right.
  const rival = entrants.at(-1)!;
  const met = new Set([rival, ...opponentsOf(schedule, rival), ...excused]);
  const stranger = order.find((image) => !met.has(image));
  return stranger === undefined ? [] : [[stranger, rival]];
}

/**
 * The pairs without a game that the top needs. Every image outside it must be shown to be behind every image in it,
 * and the two on either side of the line must have met, if they are close.
 */
export function unmetForTop(field: Field): Meeting[] {
  const { seats, schedule, rating } = field;
  const order = contenderOrder(field);
  if (field.isRoundRobin || seats >= order.length) return [];
  const outside = [...order.subarray(seats)];
  for (const seated of order.slice(Math.max(0, seats - SEATS_CHECKED), seats).reverse()) {
    const behind = shownBehind(field, seated);
    const rivals = outside.filter((image) => !behind[image]);
    const meetings = rivals.length > 0 ? knockout(field, [seated, ...unbeatenAmong(field, rivals)]) : [];
    if (meetings.length > 0) return meetings;
  }
  const [lastIn, firstOut] = [order[seats - 1]!, order[seats]!];
  const isClose = rating[lastIn]! - rating[firstOut]! < CLOSE;
  return isClose && !haveMet(schedule, lastIn, firstOut) ? [[lastIn, firstOut]] : [];
}

/** The neighbours in the ranking that have no game together, those with the fewest games first. */
export function unmetNeighbours(field: Field): Meeting[] {
  const [{ schedule }, order] = [field, contenderOrder(field)];
  const games = (image: number): number => opponentsOf(schedule, image).length;
  return Array.from(order.subarray(1), (lower, place): Meeting => [order[place]!, lower])
    .filter(([upper, lower]) => !haveMet(schedule, upper, lower))
    .sort((x, y) => games(x[0]) + games(x[1]) - games(y[0]) - games(y[1]));
}

/**
 * A first game for each image that has none, and is in none of the `planned` pairs: one of its waiting pairs, else a
 * pair with another such image, else with the leader. However unlikely it is to win, nobody has looked at it yet.
 */
export function firstMeetings(field: Field, planned: readonly Meeting[]): Meeting[] {
  const { schedule, open } = field;
  const order = contenderOrder(field);
  const unplayed = new Set(order.filter((image) => opponentsOf(schedule, image).length === 0));
  for (const image of planned.flat()) unplayed.delete(image);
  const meetings: Meeting[] = [];
  for (let pair = open.abstained; pair < open.a.length; pair++) {
    const meeting: Meeting = [open.a[pair]!, open.b[pair]!];
    if (meeting.filter((image) => unplayed.delete(image)).length > 0) meetings.push(meeting);
  }
  const rest = [...unplayed];
  for (let at = 0; at < rest.length; at += 2) {
    const rival = rest[at + 1] ?? order.find((image) => image !== rest[at]);
    if (rival !== undefined) meetings.push([rest[at]!, rival]);
  }
  return meetings;
}
