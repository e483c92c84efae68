import { isObject, itemsOf, newItems, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { withList } from "./amend.ts";
import { hashOfItem } from "./letters.ts";

/** The lists whose rows name an item by its id. */
const LISTS = ["items", "fit", "fixes"] as const;

/** `retired` holds what was taken out of those lists, for `review.retired`. */
export interface Rostered {
  verdict: JsonObject;
  retired: JsonObject[];
}

/** Points an item whose file was renamed at the file that has its hash. */
function followRename(item: unknown, { locations }: Snapshot): unknown {
  if (!isObject(item) || typeof item.file !== "string" || typeof item.sha256 !== "string") return item;
  const found = locations.found.get(item.sha256);
  return found && locations.hashes.get(item.file) !== item.sha256 ? { ...item, file: found.file } : item;
}

/** Puts back the rows of an image that is no longer retired, under a new id if its own was given away. */
function bringBack(verdict: JsonObject, kept: JsonObject, { locations }: Snapshot): JsonObject {
  const [item] = itemsOf(kept);
  const items = itemsOf(verdict);
  if (!item || items.some((other) => hashOfItem(other, locations) === kept.sha256)) return verdict;
  const id = items.some((other) => other.id === item.id) ? newItems(items, [{ file: "", sha256: "" }])[0]!.id : item.id;
  const rowsOf = (key: string): JsonObject[] => objectsIn(kept[key]).filter((row) => row.id === item.id);
  return LISTS.reduce(
    (result, key) => withList(result, key, (rows) => [...rows, ...rowsOf(key).map((row) => ({ ...row, id }))]),
    verdict,
  );
}

/** Moves retired images' rows out of the lists, where a file that is gone would make the verdict invalid. */
function setAside(verdict: JsonObject, kept: Map<unknown, JsonObject>, { batch, locations }: Snapshot): Rostered {
  const owners = new Map<unknown, string>();
  // A judge may write again of an item that has left the list.
  for (const record of kept.values()) for (const { id } of itemsOf(record)) owners.set(id, textIn(record.sha256));
  for (const item of itemsOf(verdict)) owners.set(item.id, hashOfItem(item, locations));

  const records = new Map<string | undefined, Record<string, JsonObject[]>>();
  for (const sha256 of batch.journal.retired) records.set(sha256, {});
  const takeFrom = (rows: unknown[], key: string): unknown[] =>
    rows.filter((row) => {
      const record = isObject(row) && records.get(owners.get(row.id));
      if (record) (record[key] ??= []).push(row);
      return !record;
    });
  const rest = LISTS.reduce((result, key) => withList(result, key, (rows) => takeFrom(rows, key)), verdict);
  const retired = [...batch.journal.retired].map((hash) => {
    const { file, sha256, by, at } = batch.journal.roster.get(hash)!;
    return { ...kept.get(sha256), file, sha256, by, at, ...records.get(sha256) };
  });
  return { verdict: rest, retired };
}

/** An empty list is filled, and so is a short one once review.jsonl has an entry, which may need any image's id. */
function addUnlisted(items: unknown[], retired: JsonObject[], snapshot: Snapshot): unknown[] {
  if (items.length > 0 && snapshot.batch.journal.entries.length === 0) return items;
  const listed = new Set(itemsOf({ items }).map((item) => hashOfItem(item, snapshot.locations)));
  const unlisted = snapshot.images.filter(({ sha256 }) => !listed.has(sha256));
  return [...items, ...newItems([...items, ...retired.flatMap(itemsOf)], unlisted)];
}

/** The verdict with an item for each image that counts, and none for those that are retired. */
export function withItems(stored: JsonObject, snapshot: Snapshot): Rostered {
  const earlier = objectsIn(isObject(stored.review) && stored.review.retired);
  if (!Array.isArray(stored.items)) return { verdict: stored, retired: earlier };
  const { retired: hashes } = snapshot.batch.journal;
  const returning = earlier.filter((record) => !hashes.has(textIn(record.sha256)));
  const whole = returning.reduce((verdict, record) => bringBack(verdict, record, snapshot), stored);
  const kept = new Map(earlier.map((record) => [record.sha256, record]));
  const { verdict, retired } = hashes.size > 0 ? setAside(whole, kept, snapshot) : { verdict: whole, retired: [] };
  const listed = withList(verdict, "items", (items) =>
    addUnlisted(items, retired, snapshot).map((item) => followRename(item, snapshot)),
  );
  return { verdict: listed, retired };
}
