import { LIMITS } from "../contract/limits.ts";
import { inNameOrder } from "../contract/wording/name-order.ts";
import { tagOf, type StudyBatch } from "./tally.ts";

/** A tag that a study can be grouped or filtered by. */
export interface TagChoice {
  tag: string;
  /** `image` if images of one batch differ in it, so that its values can be compared; else it sorts the prompts. */
  of: "image" | "prompt";
  /** The first of them, if there are more than a leaderboard compares. */
  values: string[];
  count: number;
}

export function tagChoices(batches: readonly StudyBatch[]): TagChoice[] {
  const found = new Map<string, { varies: boolean; values: Set<string> }>();
  const note = (tag: string, value: string, varies: boolean): void => {
    const known = found.get(tag) ?? found.set(tag, { varies, values: new Set() }).get(tag)!;
    known.values.add(value);
    known.varies ||= varies;
  };
  for (const { tags, images } of batches) {
    const first = new Map<string, string>();
    for (const [tag, value] of Object.entries(tags)) note(tag, value, false);
    for (const image of images) {
      for (const tag in image.tags) {
        const value = tagOf(image.tags, tag)!;
        if (!first.has(tag)) first.set(tag, value);
        note(tag, value, value !== first.get(tag));
      }
    }
  }
  return [...found]
    .map(([tag, { varies, values }]): TagChoice => {
      const some = [...values].slice(0, LIMITS.sourcesPerLeaderboard).sort(inNameOrder);
      return { tag, of: varies ? "image" : "prompt", values: some, count: values.size };
    })
    .sort((x, y) => inNameOrder(x.tag, y.tag));
}
