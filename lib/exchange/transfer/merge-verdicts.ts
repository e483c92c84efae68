import { isDeepStrictEqual } from "node:util";
import { isObject, itemsOf, newItems, objectsIn, textIn, type Item, type JsonObject } from "../../contract/verdict.ts";
import { definedOnly, withList } from "../../folder/projection/amend.ts";
import { idsInUse } from "../../folder/projection/item-ids.ts";
import { currentVerdict } from "../../folder/snapshot/current-verdict.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { canonicalJson } from "../../ranking/subject.ts";

/** The server's own, or worked out from the rest. */
const NOT_TAKEN = ["artwright", "kind", "rubric", "created", "updated", "status", "review", "ranking", "abstained"];
const MERGED = ["items", "fit", "fixes", "references"];

interface Copy {
  verdict: JsonObject;
  /** The hash of each file, for an item that has none. */
  hashes: ReadonlyMap<string, string>;
}

function hashOf({ file, sha256 }: Item, { hashes }: Copy): string {
  return sha256 || (hashes.get(file) ?? file);
}

/** What a new verdict has there, which must not wipe out what another folder has said. */
function isBlank(key: string, value: unknown): boolean {
  return value === "" || value === null || (key === "judge" && isObject(value) && !value.model);
}

/** The ids of two copies may differ, since each names new items by itself. So their rows are matched by hash. */
function mergeImages(server: Copy, other: Copy, overrides: boolean): JsonObject {
  const retired = objectsIn(isObject(server.verdict.review) && server.verdict.review.retired);
  const gone = new Set(retired.map(({ sha256 }) => sha256));
  const known = new Map(
    itemsOf(server.verdict)
      .toReversed()
      .map((item) => [hashOf(item, server), item]),
  );
  const taken = idsInUse(server.verdict, retired);
  const [ids, changed, added] = [new Map<unknown, string>(), new Map<unknown, Item>(), [] as Item[]];
  for (const item of itemsOf(other.verdict)) {
    const sha256 = hashOf(item, other);
    const same = known.get(sha256);
    if (gone.has(sha256) || (same && !overrides)) continue;
    const free = (): string =>
      newItems(
        Array.from(taken, (id) => ({ id })),
        [{ ...item, sha256 }],
      )[0]!.id;
    const id = same?.id ?? (taken.has(item.id) ? free() : item.id);
    if (same) changed.set(same, { ...same, ...item, id, file: same.file });
    else added.push({ ...item, id });
    ids.set(item.id, id);
    taken.add(id);
  }
  const listed = withList(server.verdict, "items", (items) => [
    ...items.map((item) => changed.get(item) ?? item),
    ...added,
  ]);
  return ["fit", "fixes"].reduce((verdict, key) => {
    const rows = objectsIn(other.verdict[key]).flatMap((row) =>
      ids.has(row.id) ? { ...row, id: ids.get(row.id) } : [],
    );
    const replaced = new Set<unknown>(rows.length > 0 ? ids.values() : []);
    return withList(verdict, key, (old) => [...old.filter((row) => !(isObject(row) && replaced.has(row.id))), ...rows]);
  }, listed);
}

function mergeReferences(rows: unknown[], given: unknown, overrides: boolean): unknown[] {
  const fileOf = (row: unknown): unknown => (isObject(row) ? row.file : row);
  return (Array.isArray(given) ? given : []).reduce((merged: unknown[], row: unknown) => {
    const isSameImage = (old: unknown): boolean =>
      isObject(row) && isObject(old) && Boolean(textIn(row.sha256)) && old.sha256 === row.sha256;
    const at = merged.findIndex((old) => fileOf(old) === fileOf(row) || isSameImage(old));
    return at < 0 ? [...merged, row] : overrides ? merged.with(at, row) : merged;
  }, rows);
}

/** The server's verdict with what another copy adds. With `overrides`, the other's word stands where both have one. */
export function mergeVerdicts(server: Copy, other: Copy, overrides: boolean): JsonObject {
  const own = Object.entries(other.verdict).filter(([key, value]) => {
    if (NOT_TAKEN.includes(key) || MERGED.includes(key)) return false;
    return !Object.hasOwn(server.verdict, key) || (overrides && !isBlank(key, value));
  });
  const merged = { ...mergeImages(server, other, overrides), ...Object.fromEntries(own) };
  return withList(merged, "references", (rows) => mergeReferences(rows, other.verdict.references, overrides));
}

/** Whether two verdicts say the same once the batch's records are laid over them. */
export function sayTheSame(snapshot: Snapshot, first: JsonObject, second: JsonObject): boolean {
  const { revision, journal, locations, images, report, signoff } = snapshot;
  const gist = (stored: JsonObject): unknown => {
    const verdict = currentVerdict(stored, { revision, journal, locations, images, report, signoff, stored });
    const sorted = (key: string): string[] => objectsIn(verdict[key]).map(canonicalJson).sort();
    return definedOnly({ ...verdict, updated: undefined, fit: sorted("fit"), fixes: sorted("fixes") });
  };
  return isDeepStrictEqual(gist(first), gist(second));
}
