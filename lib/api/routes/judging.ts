import { previewJudging, startJudging } from "../../runtime/judging.ts";
import { route } from "../route.ts";
import { judgeRunSchema, judgingPreviewSchema, judgingRequestSchema, judgingSchema } from "../schemas/judging.ts";
import { okSchema } from "../schemas/ok.ts";

export const judgingRoutes = [
  route({
    method: "GET",
    path: "/judging",
    summary: "The server's own judge, and how far its runs have come",
    access: "lead",
    response: judgingSchema,
    handle: async ({ runtime }) => ({ model: runtime.options.judge?.name ?? null, runs: runtime.judgeRuns.list() }),
  }),
  route({
    method: "POST",
    path: "/folders/:folder/judging/preview",
    summary: "How many looks the judge would take at a plain folder or a batch; it writes nothing",
    access: "lead",
    body: judgingRequestSchema,
    response: judgingPreviewSchema,
    handle: ({ runtime, params, body }) => previewJudging(runtime, params.folder, body),
  }),
  route({
    method: "POST",
    path: "/folders/:folder/judging",
    summary: "Set the judge to work on a plain folder or a batch",
    access: "lead",
    body: judgingRequestSchema,
    response: judgeRunSchema,
    handle: ({ runtime, actor, params, body }) => startJudging(runtime, actor, params.folder, body),
  }),
  route({
    method: "DELETE",
    path: "/folders/:folder/judging",
    summary: "Stop the judge and keep its looks, or take a run that has ended off the list",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, params, record }) => {
      const stopped = await runtime.judgeRuns.stop(params.folder);
      const model = runtime.options.judge?.name;
      if (stopped && model) await record({ type: "judge.stopped", model, looks: stopped.done }, params.folder);
      return { ok: true as const };
    },
  }),
];
