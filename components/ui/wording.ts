import { count } from "@/lib/contract/wording/count";

export { count };
export { baseName, namesOf } from "@/lib/contract/wording/short-names";

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const days = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** "3 pairs and 1 cycle"; empty when nothing is open. `open` may also count pairs that have no game yet. */
export function openQuestions(counts: { open?: number; openPairs: number; openCycles: number }): string {
  const { openCycles, open } = counts;
  const pairs = open === undefined ? counts.openPairs : open - openCycles;
  return [pairs > 0 && count(pairs, "pair"), openCycles > 0 && count(openCycles, "cycle")]
    .filter(Boolean)
    .join(" and ");
}

/** A time from a batch's files. Other programs write those, so what is no time is shown as it stands. */
export function formatTime(time: string): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? time : times.format(date);
}

/** The day as it is written in the time, which is what the list's filter goes by. */
export function formatDay(time: string): string {
  const date = new Date(time.slice(0, "0000-00-00".length));
  return Number.isNaN(date.getTime()) ? "" : days.format(date);
}
