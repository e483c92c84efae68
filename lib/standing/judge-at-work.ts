import { isObject, textIn } from "../contract/verdict.ts";
import { judgeFinished } from "../folder/snapshot/review-key.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import type { Pair } from "../ranking/pair.ts";

/** People made this pair by ruling on it, and no judge has prepared it or looked at it. */
export function isPeoplesPair(pair: Pair): boolean {
  return pair.rows.length > 0 && pair.looks.length === 0 && pair.images === undefined;
}

/** A pair of people's whose ruling was taken back has no game either, but it waits for no judge. */
export function countWaitingForJudge({ ranked }: Snapshot): number {
  return ranked.waiting.filter((pair) => !isPeoplesPair(pair)).length;
}

/**
 * A batch that people rank alone is a draft too, and so is one made from imported looks. The verdict that Tiebreak
 * starts for those names no brief and no model, and their pairs have no composites.
 */
function hasJudge({ stored, revision, ranked }: Snapshot): boolean {
  if (revision.summary || textIn(stored.kind, "pairwise") !== "pairwise") return true;
  const somePair = (test: (pair: Pair) => boolean): boolean => ranked.played.some(test) || ranked.waiting.some(test);
  if (!somePair(({ looks }) => looks.length > 0)) return false;
  if (stored.brief || (isObject(stored.judge) && stored.judge.model)) return true;
  return somePair(({ images }) => images !== undefined);
}

/** A judge has begun, has neither set `final` nor said that it was stopped, and nobody has signed off yet. */
export function isJudgeAtWork(snapshot: Snapshot): boolean {
  const { stored, journal } = snapshot;
  const wasStopped = isObject(stored.judging) && stored.judging.stopped === true;
  return !judgeFinished(stored) && !wasStopped && journal.history.length === 0 && hasJudge(snapshot);
}
