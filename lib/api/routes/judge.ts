import { viewJudgeComparison, viewJudgeDifferences } from "../../review/views/judge-comparison-view.ts";
import { viewJudge, viewPooledJudge } from "../../review/views/judge-view.ts";
import { route } from "../route.ts";
import {
  comparisonQuerySchema,
  differencesQuerySchema,
  judgeComparisonSchema,
  judgeDifferencesSchema,
} from "../schemas/judge-comparison.ts";
import { judgeFilterSchema, judgeReportSchema, pooledJudgeReportSchema } from "../schemas/judge.ts";

export const judgeRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/judge",
    summary: "How good the judge was on one batch",
    access: "lead",
    response: judgeReportSchema,
    handle: async ({ batch }) => viewJudge(await batch()),
  }),
  route({
    method: "GET",
    path: "/judge",
    summary: "How good the judge is over all batches, by model, rubric version and week",
    access: "lead",
    query: judgeFilterSchema,
    response: pooledJudgeReportSchema,
    handle: ({ runtime, query }) => viewPooledJudge(runtime, query),
  }),
  route({
    method: "GET",
    path: "/judge/comparison",
    summary: "Judges and prompt versions side by side, on the pairs that people ruled and all of them saw",
    access: "lead",
    query: comparisonQuerySchema,
    response: judgeComparisonSchema,
    handle: ({ runtime, query }) => viewJudgeComparison(runtime, query),
  }),
  route({
    method: "GET",
    path: "/judge/differences",
    summary: "The ruled pairs that those judges answer differently",
    access: "lead",
    query: differencesQuerySchema,
    response: judgeDifferencesSchema,
    handle: ({ runtime, query }) => viewJudgeDifferences(runtime, query),
  }),
];
