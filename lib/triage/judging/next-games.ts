import { opponentsOf } from "../../ranking/schedule.ts";
import { fieldOf, type Field } from "../field.ts";
import type { Situation } from "../situation.ts";
import { unmetForTop, unmetNeighbours, type Meeting } from "../unmet.ts";
import { tellingPairs } from "./telling-pairs.ts";

/** The last pairs go first to those that people would otherwise be asked: this share of all, or else this many. */
const LAST_SHARE = 0.15;
const LAST_PAIRS = 2;

export interface Allowance {
  /** How many pairs to choose now, at most. */
  count: number;
  /** How many more pairs the judge may look at in this batch, these included. */
  left: number;
}

function mayMeetIn({ size, games, open, fresh, excused }: Field): (meeting: Meeting) => boolean {
  const keyOf = (x: number, y: number): number => Math.min(x, y) * size + Math.max(x, y);
  const met = new Set([games, open].flatMap(({ a, b }) => Array.from(a, (x, at) => keyOf(x, b[at]!))));
  return ([x, y]) =>
    !met.has(keyOf(x, y)) && !excused.has(x) && !excused.has(y) && (fresh.size === 0 || fresh.has(x) || fresh.has(y));
}

/**
 * The pairs that a judge should look at next, with no image in two of them. Every image gets a first game, and in a
 * later round each pair has a new image. It is seeded, so the same games give the same choice.
 */
export function nextGames(situation: Situation, { count, left }: Allowance): Meeting[] {
  const field = fieldOf(situation);
  const mayMeet = mayMeetIn(field);
  const telling = tellingPairs(field, mayMeet);
  const unplayed = (meeting: Meeting): number =>
    meeting.filter((image) => opponentsOf(field.schedule, image).length === 0).length;
  const isNearTheEnd = left <= Math.max(LAST_PAIRS, LAST_SHARE * (left + field.games.score.length));
  const needed = !isNearTheEnd ? [] : field.goal.kind === "everything" ? unmetNeighbours(field) : unmetForTop(field);
  const wanted = [
    ...telling.filter((meeting) => unplayed(meeting) === 2),
    ...needed.filter(mayMeet),
    ...telling.filter((meeting) => unplayed(meeting) === 1),
    ...telling,
  ];
  const busy = new Set<number>();
  const isFree = ([x, y]: Meeting): boolean => !busy.has(x) && !busy.has(y) && Boolean(busy.add(x).add(y));
  return wanted.filter(isFree).slice(0, Math.min(count, left));
}
