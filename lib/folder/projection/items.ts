import { isObject, itemsOf, newItems, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { withList } from "./amend.ts";
import { followMoves, idsInUse, LISTS, makeRoom, separateClashes, spareId } from "./item-ids.ts";
import { hashOfItem } from "./letters.ts";
import type { ProjectionSource } from "./source.ts";

/** `retired` holds what was taken out of those lists, for `review.retired`. */
interface Rostered {
  verdict: JsonObject;
  retired: JsonObject[];
}

/** Points an item whose file was renamed at the file that has its hash. */
function followRename(item: unknown, { locations }: ProjectionSource): unknown {
  if (!isObject(item) || typeof item.file !== "string" || typeof item.sha256 !== "string") return item;
  const found = locations.found.get(item.sha256);
  return found && locations.hashes.get(item.file) !== item.sha256 ? { ...item, file: found.file } : item;
}

/** Puts back the rows of an image that is no longer retired, under a new id if its own was given away. */
function bringBack(
  verdict: JsonObject,
  kept: JsonObject,
  retired: JsonObject[],
  { locations }: ProjectionSource,
): JsonObject {
  const [item] = itemsOf(kept);
  const items = itemsOf(verdict);
  if (!item || items.some((other) => hashOfItem(other, locations) === kept.sha256)) return verdict;
  const taken = idsInUse(
    verdict,
    retired.filter((other) => other !== kept),
  );
  const id = taken.has(item.id) ? spareId(item.id, taken) : item.id;
  const rowsOf = (key: string): JsonObject[] => objectsIn(kept[key]).filter((row) => row.id === item.id);
  return LISTS.reduce(
    (result, key) => withList(result, key, (rows) => [...rows, ...rowsOf(key).map((row) => ({ ...row, id }))]),
    verdict,
  );
}

/** Moves retired images' rows out of the lists, where a file that is gone would make the verdict invalid. */
function setAside(
  verdict: JsonObject,
  kept: Map<unknown, JsonObject>,
  { journal, locations }: ProjectionSource,
): Rostered {
  const owners = new Map<unknown, string>();
  // A judge may write again of an item that has left the list.
  for (const record of kept.values()) for (const { id } of itemsOf(record)) owners.set(id, textIn(record.sha256));
  for (const item of itemsOf(verdict)) owners.set(item.id, hashOfItem(item, locations));

  const records = new Map<string | undefined, Record<string, JsonObject[]>>();
  for (const sha256 of journal.retired) records.set(sha256, {});
  const takeFrom = (rows: unknown[], key: string): unknown[] =>
    rows.filter((row) => {
      const record = isObject(row) && records.get(owners.get(row.id));
      if (record) (record[key] ??= []).push(row);
      return !record;
    });
  const rest = LISTS.reduce((result, key) => withList(result, key, (rows) => takeFrom(rows, key)), verdict);
  const retired = [...journal.retired].map((hash) => {
    const { file, sha256, by, at } = journal.roster.get(hash)!;
    return { ...kept.get(sha256), file, sha256, by, at, ...records.get(sha256) };
  });
  return { verdict: rest, retired };
}

/** An empty list is filled, and so is a short one once review.jsonl has an entry, which may need any image's id. */
function addUnlisted(items: unknown[], retired: JsonObject[], source: ProjectionSource): unknown[] {
  if (items.length > 0 && source.journal.entries.length === 0) return items;
  const listed = new Set(itemsOf({ items }).map((item) => hashOfItem(item, source.locations)));
  const unlisted = source.images.filter(({ sha256 }) => !listed.has(sha256));
  return [...items, ...newItems([...items, ...retired.flatMap(itemsOf)], unlisted)];
}

/** The verdict with an item for each image that counts, and none for those that are retired. */
export function withItems(stored: JsonObject, source: ProjectionSource): Rostered {
  const earlier = objectsIn(isObject(stored.review) && stored.review.retired);
  if (!Array.isArray(stored.items)) return { verdict: stored, retired: earlier };
  const { retired: hashes, roster, signoff } = source.journal;
  const mended = roster.size > 0 ? followMoves(separateClashes(stored, earlier, source), earlier) : stored;
  const returning = earlier.filter((record) => !hashes.has(textIn(record.sha256)));
  const whole = returning.reduce((verdict, record) => bringBack(verdict, record, earlier, source), mended);
  const kept = new Map(earlier.map((record) => [record.sha256, record]));
  const { verdict, retired } = hashes.size > 0 ? setAside(whole, kept, source) : { verdict: whole, retired: [] };
  const listed = withList(verdict, "items", (items) =>
    addUnlisted(items, retired, source).map((item) => followRename(item, source)),
  );
  // A file that tells of a standing sign-off keeps its ids, which callers have read and `verify` compares.
  const isSigned = signoff !== null && isObject(stored.review) && isObject(stored.review.signoff);
  return { verdict: hashes.size > 0 && !isSigned ? makeRoom(listed, retired) : listed, retired };
}
