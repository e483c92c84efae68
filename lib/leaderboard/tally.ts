import { sha256 } from "../contract/digest.ts";
import type { Tags } from "../contract/tags.ts";

/** Tags as they are grouped and filtered by: each value is text. */
export type TagTexts = Record<string, string>;

export interface TalliedImage {
  sha256: string;
  /** `model` is its source, also where that is its file's name. */
  tags: TagTexts;
}

/** `a` and `b` are places in the batch's `images`. */
export interface TalliedPair {
  a: number;
  b: number;
  /** Image a's share by the judge alone: 1, 0, or 0.5 if it abstained. */
  judge?: number;
  /** How many imported votes there are of each kind. */
  votes?: { a: number; b: number; tie: number };
}

/** An answer to a pair that a study drew. */
export interface TalliedAnswer {
  a: number;
  b: number;
  /** Image a's share: 1, 0 or 0.5. */
  score: number;
  /** It was drawn among the pairs that differ in this tag. */
  tag: string;
  /** It was drawn among the batches under the folder this many levels above its own. */
  depth: number;
  /** Who gave it, so that they are not asked again. */
  account?: string;
}

/** All that a leaderboard needs of one batch. It is small enough to be stored with the batch's listing. */
export interface StudyTally {
  tags: TagTexts;
  images: TalliedImage[];
  pairs: TalliedPair[];
  answers: TalliedAnswer[];
}

export interface StudyBatch extends StudyTally {
  /** Its folder's path, with forward slashes. */
  name: string;
}

const LONGEST_VALUE = 200;

/** A long value, such as a prompt, is cut, and ends in a hash that still tells it from others. */
export function tagText(value: Tags[string]): string {
  const text = String(value).trim().normalize();
  if (text.length <= LONGEST_VALUE) return text;
  return `${text.slice(0, LONGEST_VALUE - 10).replace(/[\ud800-\udbff]$/, "")}… ${sha256(text).slice(0, 8)}`;
}

export function tagTexts(tags: Tags): TagTexts {
  return Object.fromEntries(Object.entries(tags).map(([name, value]) => [name, tagText(value)]));
}

/** A tag may be called `constructor`. */
export function tagOf(tags: TagTexts, name: string): string | undefined {
  return Object.hasOwn(tags, name) ? tags[name] : undefined;
}
