import { modelOf } from "../../agreement/judge-looks.ts";
import type { ImageRef, Side } from "../../contract/rows.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { imageTags, type Tagged } from "../../folder/tags/image-tags.ts";
import type { Pair } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";
import { named } from "./decisions.ts";

/** Stands for whoever left no name. */
const UNNAMED = "unknown";

export interface ExportFilter {
  /** Leave out the pairs that only the judge decided. */
  peopleOnly?: boolean;
}

/** One batch of an export. */
export interface Member {
  snapshot: Snapshot;
  /** Its path within the study, or its folder's name if it is exported alone. */
  name: string;
  /** What leads from the exported folder to the batch's: its name and a slash, or nothing. */
  prefix: string;
}

/** A pair with a winner. */
export interface Preference extends Record<Side, ImageRef & Tagged> {
  pair: string;
  winner: Side;
  decidedBy: "human" | "judge";
  by: string[];
}

/** Never empty, since a loader that meets only empty lists at first cannot tell the column's type. */
function decidersOf({ ruling, looks, outcome }: Pair, model: string | null): string[] {
  const names = ruling
    ? (ruling.review.voters ?? [authorOf(ruling)])
    : [...new Set(looks.flatMap(({ winner, judge }) => (winner === outcome ? [judge ?? model ?? UNNAMED] : [])))];
  return names.length > 0 ? names : [UNNAMED];
}

/** Ties and abstained pairs prefer nothing, and are left out. */
export async function preferencesOf(snapshot: Snapshot, { peopleOnly }: ExportFilter): Promise<Preference[]> {
  const pairs = snapshot.ranked.played.filter(({ ruling }) => ruling || !peopleOnly);
  const tagged = await imageTags(snapshot, new Set(pairs.flatMap(({ a, b }) => [a, b])));
  const images = new Map<string, ImageRef & Tagged>();
  const describe = (image: ImageRef): ImageRef & Tagged => {
    if (!images.has(image.sha256))
      images.set(image.sha256, { ...named(snapshot, image), ...tagged.get(image.sha256)! });
    return images.get(image.sha256)!;
  };
  const model = modelOf(snapshot.stored);
  return pairs.flatMap((pair): Preference[] => {
    const { outcome: winner, a, b, ruling } = pair;
    if (winner !== "a" && winner !== "b") return [];
    const by = decidersOf(pair, model);
    return [{ pair: pair.pair, a: describe(a), b: describe(b), winner, decidedBy: ruling ? "human" : "judge", by }];
  });
}
