import { isObject, objectsIn, type JsonObject } from "../../contract/verdict.ts";
import type { RankReport } from "../../ranking/report.ts";
import { project } from "../projection/project.ts";
import { reviewKey } from "./review-key.ts";
import type { VerdictSource } from "./verdict-source.ts";

/** Lays new rows over the old ones that mean the same, so that a caller's own keys on a row stay. */
function overlay(old: unknown, rows: JsonObject[], keyOf: (row: JsonObject) => string): JsonObject[] {
  const [ours = {}] = rows;
  const annotated = objectsIn(old).filter((row) => Object.keys(row).some((key) => !Object.hasOwn(ours, key)));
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

/** The stored verdict with Tiebreak's keys brought up to date. Every other key stays where and as it is. */
export function currentVerdict(stored: JsonObject, source: VerdictSource): JsonObject {
  const { revision, signoff } = source;
  const projection = project(stored, source, signoff !== null);
  const verdict = revision.hasRanking ? withRanking(projection.verdict, source.report) : projection.verdict;
  if (!revision.reviewed) return verdict;
  // Any other status is a validation problem, and not ours to hide.
  if (verdict.status === "draft" || verdict.status === "final") {
    verdict.status = signoff && !signoff.stale ? "final" : "draft";
  }
  verdict.updated ??= verdict.created;
  verdict.review = { ...(isObject(stored.review) && stored.review), ...reviewKey(source, projection) };
  return verdict;
}
