import type { Pair, Ruling } from "./pair.ts";

/** When people's rows on a pair were decided, in milliseconds. The times rise in the order of the file. */
interface Timeline {
  times: Map<Ruling, number>;
  /** When all the answers so far were last withdrawn, or 0. */
  withdrawnAt: number;
  latest: number;
}

/** `at` is cut to the second, so a row that has no more counts from the end of it. */
function statedTime({ review, at }: Ruling): number {
  return Date.parse(review.answered ?? "") || Date.parse(at ?? "") + 999 || 0;
}

/** A row is later than those above it, whatever the clock of the machine that wrote it said. */
export function timelineOf(pair: Pair): Timeline {
  const timeline: Timeline = { times: new Map(), withdrawnAt: 0, latest: 0 };
  for (const row of pair.peoplesRows) {
    if (row.review.retracts) continue;
    timeline.latest = Math.max(statedTime(row), timeline.latest + 1);
    timeline.times.set(row, timeline.latest);
    if (row.review.action === "withdraw") timeline.withdrawnAt = timeline.latest;
  }
  return timeline;
}

/** Now; or where a row on one of the pairs is dated ahead, just after that. */
export function timeAfter(pairs: readonly Pair[]): Date {
  return new Date(Math.max(Date.now(), ...pairs.map((pair) => timelineOf(pair).latest + 1)));
}
