import { keepPreviousData } from "@tanstack/react-query";
import type { JudgeComparison } from "../../agreement/judge-comparison.ts";
import type { JudgeReport } from "../../agreement/judge-report.ts";
import type { JudgeDifferences } from "../schemas/judge-comparison.ts";
import type { JudgeFilter, PooledJudgeReport } from "../schemas/judge.ts";
import { getQuery, type Query } from "./query.ts";
import { withQuery } from "./transport.ts";

export type { JudgeDifferences };

export function judgePath(batchId: string): string {
  return `/batches/${batchId}/judge`;
}

export function pooledJudgePath(filter: JudgeFilter): string {
  return withQuery("/judge", filter);
}

export function judgeQuery(batchId: string): Query<JudgeReport> {
  return getQuery(["batch", batchId, "judge"], judgePath(batchId));
}

export function pooledJudgeQuery(filter: JudgeFilter): Query<PooledJudgeReport> {
  const query = getQuery<PooledJudgeReport>(["batches", "judge", filter], pooledJudgePath(filter));
  return { ...query, placeholderData: keepPreviousData };
}

/** `judges` holds entrants' ids between commas. */
type ComparisonFilter = Record<"folder" | "judges", string>;

export function comparisonPath(filter: ComparisonFilter): string {
  return withQuery("/judge/comparison", filter);
}

export function comparisonQuery(filter: ComparisonFilter): Query<JudgeComparison> {
  const query = getQuery<JudgeComparison>(["batches", "judge-comparison", filter], comparisonPath(filter));
  return { ...query, placeholderData: keepPreviousData };
}

export function differencesQuery(page: ComparisonFilter & { offset: number; limit: number }): Query<JudgeDifferences> {
  return getQuery(["batches", "judge-differences", page], withQuery("/judge/differences", { ...page }));
}
