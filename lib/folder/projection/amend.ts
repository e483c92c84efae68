import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "../../contract/verdict.ts";

// A row of verdict.json that people have touched carries `reviewed`: what the judge had in the fields that they
// changed, and what they put there. So the judge's row can be had back from the file alone, and projecting starts from
// it each time.

export function definedOnly(row: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== undefined));
}

function pick(row: JsonObject, keys: readonly string[]): JsonObject {
  return definedOnly(Object.fromEntries(keys.map((key) => [key, row[key]])));
}

export function markOf({ reviewed }: JsonObject): JsonObject {
  return isObject(reviewed) ? reviewed : {};
}

/** The row without people's changes. A field that the judge has rewritten since keeps its new value. */
export function judgesOwn(row: JsonObject): JsonObject {
  const { judge, people } = markOf(row);
  if (!isObject(judge) || !isObject(people)) return row;
  const ours = Object.keys({ ...judge, ...people }).filter((key) => isDeepStrictEqual(row[key], people[key]));
  return definedOnly({ ...row, ...Object.fromEntries(ours.map((key) => [key, judge[key]])), reviewed: undefined });
}

/** Lays people's fields over the judge's own row. A field that is `undefined` is taken out. */
export function amend(own: JsonObject, fields: JsonObject, note: JsonObject): JsonObject {
  const changed = Object.keys(fields).filter((key) => !isDeepStrictEqual(own[key], fields[key]));
  const reviewed = definedOnly({ ...note, judge: pick(own, changed), people: pick(fields, changed) });
  return definedOnly({ ...own, ...fields, reviewed });
}

/** A row that is people's alone. Keys that a caller put on its `earlier` self stay. */
export function added(earlier: JsonObject | undefined, fields: JsonObject, note: JsonObject): JsonObject {
  return definedOnly({ ...earlier, ...fields, reviewed: definedOnly({ ...note, added: true }) });
}

export function isAdded(row: unknown): boolean {
  return isObject(row) && markOf(row).added === true;
}

/** Replaces a list. One that is absent stays so while there is nothing to put in it; a wrong type is not ours to hide. */
export function withList(verdict: JsonObject, key: string, change: (rows: unknown[]) => unknown[]): JsonObject {
  const old = verdict[key] ?? [];
  if (!Array.isArray(old)) return verdict;
  const rows = change(old);
  return rows.length === 0 && old.length === 0 ? verdict : { ...verdict, [key]: rows };
}
