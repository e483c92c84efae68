/** A pair or a cycle that needs people. */
export interface Question {
  kind: "pair" | "cycle";
  /** The same for the same images, in whatever order. */
  key: string;
  /** SHA-256 digests. */
  images: string[];
  /** A pair that the judge decided, asked in order to measure the judge. */
  spotCheck?: true;
}

export function questionOf(images: readonly string[]): Question {
  const kind = images.length === 2 ? "pair" : "cycle";
  return { kind, key: `${kind}:${images.toSorted().join("|")}`, images: [...images] };
}

export function spotCheckOf(images: readonly string[]): Question {
  return { ...questionOf(images), key: `check:${images.toSorted().join("|")}`, spotCheck: true };
}

export function questionOfKey(key: string): Question {
  const images = key.slice(key.lastIndexOf(":") + 1).split("|");
  return key.startsWith("check:") ? spotCheckOf(images) : questionOf(images);
}
