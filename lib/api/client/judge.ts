import { keepPreviousData } from "@tanstack/react-query";
import type { JudgeReport } from "../../agreement/judge-report.ts";
import type { JudgeFilter, PooledJudgeReport } from "../schemas/judge.ts";
import { getQuery, type Query } from "./query.ts";
import { withQuery } from "./transport.ts";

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
