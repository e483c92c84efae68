import { viewJudge, viewPooledJudge } from "../../review/views/judge-view.ts";
import { route } from "../route.ts";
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
];
