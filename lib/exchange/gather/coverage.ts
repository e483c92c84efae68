import { count } from "../../contract/wording/count.ts";
import { inNameOrder } from "../../contract/wording/name-order.ts";
import { someOf } from "../../contract/wording/some-of.ts";

/** A longer list of batches is cut, since every image without a model is a source of its own. */
const MOST_NAMED = 100;

export interface SourceCoverage {
  source: string;
  images: number;
  /** In how many batches it has no image, and the first of those. */
  lacks: number;
  missing: string[];
}

/** What each source has in a study, and what it lacks. `batches` has the source of each image, by the batch's name. */
export function coverageOf(batches: ReadonlyMap<string, readonly string[]>): SourceCoverage[] {
  const bySource = new Map<string, string[]>();
  for (const [name, sources] of batches) {
    for (const source of sources) if (!bySource.get(source)?.push(name)) bySource.set(source, [name]);
  }
  const coverage = [...bySource].map(([source, names]) => {
    const has = new Set(names);
    const missing: string[] = [];
    for (const name of batches.keys()) if (!has.has(name) && missing.push(name) === MOST_NAMED) break;
    return { source, images: names.length, lacks: batches.size - has.size, missing };
  });
  return coverage.sort((x, y) => inNameOrder(x.source, y.source));
}

export function lackInWords({ source, lacks, missing }: SourceCoverage): string {
  return `${source} has no image for ${count(lacks, "prompt")}: ${someOf(missing, { total: lacks })}`;
}
