/** A pair or a cycle that needs people. */
export interface Question {
  kind: "pair" | "cycle";
  /** The same for the same images, in whatever order. */
  key: string;
  /** SHA-256 digests. */
  images: string[];
}

export function questionOf(images: readonly string[]): Question {
  const kind = images.length === 2 ? "pair" : "cycle";
  return { kind, key: `${kind}:${images.toSorted().join("|")}`, images: [...images] };
}

export function questionOfKey(key: string): Question {
  return questionOf(key.slice(key.indexOf(":") + 1).split("|"));
}
