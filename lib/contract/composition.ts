export const FACET_ACTIONS = ["keep", "avoid", "replace", "insert", "remove"] as const;

export type FacetAction = (typeof FACET_ACTIONS)[number];

/** The next attempt, made from the candidates. Images are named by hash, since letters can change. */
export interface Composition {
  base: string;
  steps: { action: FacetAction; image: string; facet: string }[];
}

/** "Start from B: keep C's light, avoid A's pose." */
export function describeComposition({ base, steps }: Composition, letterOf: (image: string) => string): string {
  const phrases = steps.map(({ action, image, facet }) => {
    const named = `${letterOf(image)}'s ${facet}`;
    return action === "replace" ? `replace the ${facet} with ${letterOf(image)}'s` : `${action} ${named}`;
  });
  return `Start from ${letterOf(base)}${phrases.length > 0 ? ": " : ""}${phrases.join(", ")}.`;
}
