import { isDeepStrictEqual } from "node:util";
import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import { Journal } from "../contract/journal/journal.ts";
import type { ReviewEvent } from "./review-event.ts";

/** What people say of the images, without who said it and when. */
function standingIn({ evidence, roster }: Journal): unknown[] {
  const { images, findings, fixes, removedFixes, composition, score } = evidence;
  const onImages = [...images.values()].flatMap(({ checks, faults, ratings, fit }) => [
    ...[checks, faults, ratings].flatMap((entries): JournalEntry[] => [...entries.values()]),
    fit,
  ]);
  return [...onImages, ...findings.values(), ...fixes.values(), ...removedFixes.values(), composition, score]
    .concat([...roster.values()])
    .flatMap((entry) => (entry ? [{ ...entry, id: "", by: "", at: "" }] : []));
}

/** `earlier` ends before the entry, and `later` holds the rest of the same write. */
function imagesOf(entry: JournalEntry, earlier: readonly JournalEntry[], later: readonly JournalEntry[]): string[] {
  switch (entry.type) {
    case "signoff":
      return entry.chosen.map(({ sha256 }) => sha256);
    case "reopen":
      return later.flatMap((next) => (next.type === "image-joined" ? next.sha256 : []));
    case "image-joined":
    case "image-retired":
      return [entry.sha256];
    case "composition":
      return [...new Set([entry.base, ...entry.steps.map(({ image }) => image)])];
    case "finding-withdrawn":
    case "fix-removed":
    case "score-withdrawn":
    case "composition-withdrawn": {
      const isUndone = (old: JournalEntry): boolean =>
        entry.type.startsWith(`${old.type}-`) && ("key" in old && old.key) === ("key" in entry && entry.key);
      const undone = earlier.findLast(isUndone);
      return undone ? imagesOf(undone, [], []) : [];
    }
    default:
      return "images" in entry
        ? entry.images
        : "image" in entry && typeof entry.image === "string"
          ? [entry.image]
          : [];
  }
}

/** Whether the last entry is about evidence or the roster, and leaves them as they were. */
function changesNothing(entries: readonly JournalEntry[]): boolean {
  if (!/^(check|fault|fit|rating|finding|fix|composition|score|image)\b/.test(entries.at(-1)!.type)) return false;
  const journal = new Journal();
  for (const entry of entries.slice(0, -1)) journal.add(entry);
  const before = standingIn(journal);
  journal.add(entries.at(-1)!);
  return isDeepStrictEqual(before, standingIn(journal));
}

/** An event for each entry of review.jsonl from the place `from` on. Saying again what stands is none. */
export function eventsOfEntries(entries: readonly JournalEntry[], from: number): ReviewEvent[] {
  const written = entries.slice(from);
  if (written.length === 0 || (written.length === 1 && changesNothing(entries))) return [];
  const earlier = entries.slice(0, from);
  return written.map((entry) => ({ type: "entry.recorded", entry, images: imagesOf(entry, earlier, written) }));
}
