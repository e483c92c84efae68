import { SOURCE_TAG } from "./source-tag.ts";
import { isObject, type JsonObject } from "./verdict.ts";

export type Tag = string | number | boolean;
export type Tags = Record<string, Tag>;

/** What an item says of itself. Its other keys are tags. */
export const ITEM_KEYS: readonly string[] = ["id", "file", "sha256"];

function isTag(value: unknown): value is Tag {
  return typeof value === "string" ? value.trim() !== "" : typeof value === "boolean" || Number.isFinite(value);
}

/** The keys that hold a text, a number or a truth value. An empty text is no tag, as an empty cell is none. */
export function tagsIn(value: unknown, except: readonly string[] = []): Tags {
  const entries = isObject(value) ? Object.entries(value) : [];
  return Object.fromEntries(
    entries.filter((entry): entry is [string, Tag] => isTag(entry[1]) && !except.includes(entry[0])),
  );
}

export function itemTags(item: JsonObject | undefined): Tags {
  return tagsIn(item, ITEM_KEYS);
}

/** A batch's own tags, such as `category`. */
export function batchTags(verdict: JsonObject | null): Tags {
  return tagsIn(verdict?.tags);
}

/** What made an image: the tag `model`, or else its file's name without the extension. */
export function sourceOf(file: string, tags: Tags): string {
  const name = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
  return String(tags[SOURCE_TAG] ?? name.replace(/(?<=.)\.[^.]*$/, ""))
    .trim()
    .normalize();
}
