// The judge's tool names a new item by the count of `items`, and never looks for a clash. Once an item has been taken
// out, that name is in use: of A, C and D, the next would be D again. So an item in the tool's way steps aside, from D
// to D1, which the tool never gives and which takes no other image's letter.
import { sha256 } from "../../contract/digest.ts";
import { isObject, itemId, itemsOf, objectsIn, type Item, type JsonObject } from "../../contract/verdict.ts";
import { canonicalJson } from "../../ranking/subject.ts";
import { withList } from "./amend.ts";
import { hashOfItem, Letters } from "./letters.ts";
import type { ProjectionSource } from "./source.ts";
import { subjectFit, subjectFixes } from "./subject-rows.ts";

/** The lists whose rows name an item by its id. */
export const LISTS = ["items", "fit", "fixes"] as const;

const SUBJECT_PARTS = { fit: subjectFit, fixes: subjectFixes };

function letterOf(id: string): string {
  return id.replace(/\d+$/, "");
}

/** Those of `items`, and of the retired images. */
export function idsInUse(verdict: JsonObject, retired: readonly JsonObject[]): Set<string> {
  return new Set([...retired, verdict].flatMap(itemsOf).map(({ id }) => id));
}

export function spareId(id: string, taken: ReadonlySet<string>): string {
  let number = 1;
  while (taken.has(`${letterOf(id)}${number}`)) number++;
  return `${letterOf(id)}${number}`;
}

/** `newId` gives undefined for a row that keeps its id. */
function withIds(
  verdict: JsonObject,
  newId: (id: unknown, list: (typeof LISTS)[number], index: number) => string | undefined,
): JsonObject {
  return LISTS.reduce(
    (result, list) =>
      withList(result, list, (rows) =>
        rows.map((row, index) => {
          const id = isObject(row) && newId(row.id, list, index);
          return id ? { ...row, id } : row;
        }),
      ),
    verdict,
  );
}

/** Moves aside each item whose id the judge's tool has yet to give. */
export function makeRoom(verdict: JsonObject, retired: readonly JsonObject[]): JsonObject {
  const next = itemId(objectsIn(verdict.items).length);
  const isAhead = (id: string): boolean =>
    /^[A-Z]+$/.test(id) && (id.length === next.length ? id >= next : id.length > next.length);
  const taken = idsInUse(verdict, retired);
  const ahead = itemsOf(verdict).filter(({ id }) => isAhead(id));
  const moves = new Map<unknown, string>(ahead.map(({ id }) => [id, spareId(id, taken)]));
  return withIds(verdict, (id) => moves.get(id));
}

/** A judge that read the file earlier may still write of D. Until another image is D, that means the one that was. */
export function followMoves(verdict: JsonObject, retired: readonly JsonObject[]): JsonObject {
  const taken = idsInUse(verdict, retired);
  const moved = [...taken].filter((id) => !taken.has(letterOf(id)));
  const moves = new Map<unknown, string>(moved.map((id) => [letterOf(id), id]));
  return withIds(verdict, (id) => moves.get(id));
}

/**
 * Where the rows begin that may be about `newer`, which has an older item's id. A judge adds rows at the end, so they
 * are those that the last sign-off did not cover. Without one to tell, the older item keeps one fit row and the fixes.
 */
function startOfNewRows(verdict: JsonObject, list: "fit" | "fixes", newer: Item, source: ProjectionSource): number {
  const stored = verdict[list];
  const rows: unknown[] = Array.isArray(stored) ? stored : [];
  const shared = rows.flatMap((row, index) => (isObject(row) && row.id === newer.id ? [index] : []));
  const letters = new Letters({ items: itemsOf(verdict).filter((item) => item !== newer) }, source.locations);
  const signed = source.journal.history.findLast((entry) => entry.type === "signoff")?.parts[list];
  for (let end = rows.length; signed && end >= (shared[0] ?? Infinity); end--) {
    const part = SUBJECT_PARTS[list]({ verdict: { [list]: rows.slice(0, end) }, letters });
    if (sha256(canonicalJson(part)) === signed) return end;
  }
  return (list === "fit" ? shared[1] : undefined) ?? rows.length;
}

/** Whether the standing sign-off covers the item. */
function isSigned(item: Item, { journal, locations }: ProjectionSource): boolean {
  const hash = hashOfItem(item, locations);
  return Object.keys(journal.signoff?.tallies ?? {}).some((start) => hash.startsWith(start));
}

/**
 * Mends a file in which the tool found no room. The newer item keeps the id, since the judge may write more under it.
 * A clash that was signed off stays, since its subject depends on whose the rows are.
 */
export function separateClashes(
  verdict: JsonObject,
  retired: readonly JsonObject[],
  source: ProjectionSource,
): JsonObject {
  const seen = new Set<string>();
  for (const newer of itemsOf(verdict)) {
    if (seen.has(newer.id) && !isSigned(newer, source)) {
      const spare = spareId(newer.id, idsInUse(verdict, retired));
      const ends = {
        items: (verdict.items as unknown[]).findIndex((item) => isObject(item) && item.id === newer.id) + 1,
        fit: startOfNewRows(verdict, "fit", newer, source),
        fixes: startOfNewRows(verdict, "fixes", newer, source),
      };
      const mended = withIds(verdict, (id, list, index) => (id === newer.id && index < ends[list] ? spare : undefined));
      return separateClashes(mended, retired, source);
    }
    seen.add(newer.id);
  }
  return verdict;
}
