import { isObject, newItems, objectsIn, type JsonObject } from "../contract/verdict.ts";
import type { RankReport } from "../ranking/report.ts";
import { reviewKey } from "./review-key.ts";
import type { Snapshot } from "./snapshot.ts";

/** Lays new rows over the old ones that mean the same, so that a caller's own keys on a row stay. */
function overlay(old: unknown, rows: JsonObject[], keyOf: (row: JsonObject) => string): JsonObject[] {
  const width = Object.keys(rows[0] ?? {}).length;
  const annotated = objectsIn(old).filter((row) => Object.keys(row).length > width);
  if (annotated.length === 0) return rows;
  const earlier = new Map(annotated.map((row) => [keyOf(row), row]));
  return rows.map((row) => ({ ...earlier.get(keyOf(row)), ...row }));
}

/** The contract's `rank --write`, but for the time. */
export function withRanking(verdict: JsonObject, report: RankReport): JsonObject {
  const ranking = report.ranking.map(({ file, rank, strength, wins, losses, ties, close_to_next }) => {
    return { file, rank, strength, wins, losses, ties, close_to_next };
  });
  const abstained = report.abstained.map(({ files, reason }) => ({ files, reason }));
  return {
    ...verdict,
    ranking: overlay(verdict.ranking, ranking, (row) => JSON.stringify(row.file)),
    abstained: overlay(verdict.abstained, abstained, (row) => JSON.stringify(row.files)),
  };
}

/** Fills an empty list, and points an item whose file was renamed at the file that has its hash. */
function currentItems(items: unknown, { images, locations }: Snapshot): unknown {
  if (!Array.isArray(items)) return items;
  if (items.length === 0) return newItems([], images);
  return items.map((item: unknown) => {
    if (!isObject(item) || typeof item.file !== "string" || typeof item.sha256 !== "string") return item;
    const found = locations.found.get(item.sha256);
    return found && locations.hashes.get(item.file) !== item.sha256 ? { ...item, file: found.file } : item;
  });
}

/** The stored verdict with Tiebreak's keys brought up to date. Every other key stays where and as it is. */
export function currentVerdict(stored: JsonObject, snapshot: Snapshot): JsonObject {
  const { batch, signoff } = snapshot;
  const verdict = batch.ledger.pairs.size > 0 ? withRanking(stored, snapshot.report) : { ...stored };
  if ("items" in verdict) verdict.items = currentItems(verdict.items, snapshot);
  if (!batch.reviewed) return verdict;
  // Any other status is a validation problem, and not ours to hide.
  if (verdict.status === "draft" || verdict.status === "final") {
    verdict.status = signoff && !signoff.stale ? "final" : "draft";
  }
  verdict.updated ??= verdict.created;
  verdict.review = { ...(isObject(stored.review) && stored.review), ...reviewKey(snapshot) };
  return verdict;
}
