// Apart from the schemas, so that a page can list these without loading zod.

export const CONFIDENCES = ["low", "medium", "high"] as const;

/** The criteria of the judge's newest rubric, in its order. */
export const CRITERIA = [
  "brief fit",
  "read and composition",
  "light logic",
  "value and colour",
  "rendering integrity",
  "style coherence",
  "expressive intent",
] as const;

/** What a vote may carry. */
export const CRITERION_LENGTH = 100;
export const MOST_CRITERIA = 20;

/** The rubric's own criteria, and then the others that are `named`. An unknown version counts as the newest. */
export function criteriaOf(version: string | null, named: Iterable<string>): string[] {
  const own: string[] = CRITERIA.filter((criterion) => version !== "1" || criterion !== "light logic");
  // Sorted, so that their order says nothing about any one pair.
  const others = [...named].filter((name) => !own.includes(name.toLowerCase())).sort();
  return [...own, ...others].slice(0, MOST_CRITERIA);
}

/** The first criteria that a batch's looks name. A judge may write anything there, so only so many are kept. */
export class NamedCriteria {
  readonly names = new Set<string>();

  add(criteria: readonly string[] | null | undefined): void {
    if (!criteria || this.names.size >= MOST_CRITERIA) return;
    for (const name of criteria) if (name.trim() && name.length <= CRITERION_LENGTH) this.names.add(name.trim());
  }
}
