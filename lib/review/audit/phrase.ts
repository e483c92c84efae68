import type { Named } from "../review-event.ts";

/** A piece of a sentence: words, an image by its hash, or a person. */
export type Piece = string | { image: string | undefined } | { person: Named };

export type Phrase = Piece[];

/** A template whose values stay pieces of their own, so that a page can show them as more than text. */
export function say(words: TemplateStringsArray, ...values: (Piece | Phrase | number)[]): Phrase {
  return words.flatMap((text, at): Phrase => {
    const value = values[at] ?? "";
    return [text, ...(Array.isArray(value) ? value : [typeof value === "number" ? String(value) : value])];
  });
}

const LONGEST_LIST = 5;

/** "a, b and c". A long list ends with how many more there are. */
export function listOf(pieces: readonly Piece[]): Phrase {
  const rest = pieces.length - LONGEST_LIST + 1;
  const named = rest > 1 ? [...pieces.slice(0, LONGEST_LIST - 1), `${rest} more`] : pieces;
  return named.flatMap((piece, at) => [at === 0 ? "" : at === named.length - 1 ? " and " : ", ", piece]);
}

export function imageList(images: readonly string[]): Phrase {
  return listOf(images.map((image) => ({ image })));
}

/** How an act reads after the name of whoever did it. */
export interface Wording {
  /** The kind of act, in a few words. */
  action: string;
  phrase: Phrase;
  /** What the person wrote with it. */
  note?: string | null;
}
