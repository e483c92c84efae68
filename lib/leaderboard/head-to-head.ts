import type { HeadToHead } from "./standings.ts";

export type Met = Pick<HeadToHead, "judge" | "people">;

/** Looks up two sources' meeting from either side. Undefined if they have not met. */
export function meetingsIn(entries: readonly HeadToHead[]): (source: string, rival: string) => Met | undefined {
  const turned = (met: Met["judge"]): Met["judge"] => met && { ...met, share: 1 - met.share };
  const meetings = new Map<string, Met>();
  for (const { source, rival, judge, people } of entries) {
    meetings.set(JSON.stringify([source, rival]), { judge, people });
    meetings.set(JSON.stringify([rival, source]), { judge: turned(judge), people: turned(people) });
  }
  return (source, rival) => meetings.get(JSON.stringify([source, rival]));
}
