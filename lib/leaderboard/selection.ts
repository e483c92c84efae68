import { TiebreakError } from "../contract/error.ts";
import { count } from "../contract/wording/count.ts";
import { LIMITS } from "../contract/limits.ts";
import { SOURCE_TAG } from "../contract/source-tag.ts";
import { folded } from "../contract/wording/folded.ts";
import { tagOf, tagText, type StudyBatch } from "./tally.ts";

export interface Grouping {
  /** The tag whose values are compared. By default `model`, the source. */
  by?: string;
  /** Each is `TAG=VALUE`. Both images of a pair must have, for each tag that is named, one of its values. */
  where?: readonly string[];
}

/** A batch with the number of each image's source, or `NO_SOURCE`. */
export interface SelectedBatch<Batch extends StudyBatch = StudyBatch> {
  batch: Batch;
  sourceOf: number[];
}

export interface Selection<Batch extends StudyBatch = StudyBatch> {
  by: string;
  sources: string[];
  /** Those with an image that counts. */
  batches: SelectedBatch<Batch>[];
}

/** The image lacks the tag, or is filtered out. */
export const NO_SOURCE = -1;

/** The values wanted of each tag, in any letter case. */
function conditionsIn(where: readonly string[]): [string, Set<string>][] {
  const wanted = new Map<string, Set<string>>();
  for (const condition of where) {
    const [, tag, value] = /^([^=]+)=(.*)$/s.exec(condition.trim()) ?? [];
    if (!tag || !value) {
      const message = `a filter is TAG=VALUE, such as category=animals, and not ${JSON.stringify(condition)}`;
      throw new TiebreakError("invalid", "invalid-filter", message);
    }
    wanted.set(tag.trim(), (wanted.get(tag.trim()) ?? new Set<string>()).add(folded(tagText(value))));
  }
  return [...wanted];
}

export function filteredTags(where: readonly string[]): string[] {
  return conditionsIn(where).map(([tag]) => tag);
}

/** An image has its own tags, and beneath them its batch's. */
export function valueOf(batch: StudyBatch, image: number, tag: string): string | undefined {
  return tagOf(batch.images[image]!.tags, tag) ?? tagOf(batch.tags, tag);
}

/** Which images count, and for which source. */
export function select<Batch extends StudyBatch>(
  batches: readonly Batch[],
  { by = SOURCE_TAG, where = [] }: Grouping,
): Selection<Batch> {
  const conditions = conditionsIn(where);
  const numbers = new Map<string, number>();
  const selected = batches.flatMap((batch) => {
    const sourceOf = batch.images.map((_, image) => {
      const source = valueOf(batch, image, by);
      const fits = conditions.every(([tag, values]) => values.has(folded(valueOf(batch, image, tag) ?? "")));
      if (source === undefined || !fits) return NO_SOURCE;
      if (!numbers.has(source)) numbers.set(source, numbers.size);
      return numbers.get(source)!;
    });
    return sourceOf.some((source) => source !== NO_SOURCE) ? { batch, sourceOf } : [];
  });
  if (numbers.size > LIMITS.sourcesPerLeaderboard) {
    const cause = by === SOURCE_TAG ? ", since an image without that tag goes by its file's name" : "";
    const message =
      `${JSON.stringify(by)} has ${count(numbers.size, "value")} here${cause}, and a leaderboard compares at most ` +
      `${LIMITS.sourcesPerLeaderboard}; group by another tag, or filter`;
    throw new TiebreakError("too-large", "too-many-sources", message);
  }
  return { by, sources: [...numbers.keys()], batches: selected };
}

/** Whether two images of a batch both count, and for different sources. */
export function areRivals({ sourceOf }: SelectedBatch, a: number, b: number): boolean {
  return sourceOf[a] !== sourceOf[b] && sourceOf[a] !== NO_SOURCE && sourceOf[b] !== NO_SOURCE;
}

export function eachRivalry(selected: SelectedBatch, visit: (a: number, b: number) => void): void {
  const { length } = selected.sourceOf;
  for (let a = 0; a < length; a++) for (let b = a + 1; b < length; b++) if (areRivals(selected, a, b)) visit(a, b);
}
