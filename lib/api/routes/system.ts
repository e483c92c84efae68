import { TiebreakError } from "../../contract/error.ts";
import { METRICS_TYPE } from "../../runtime/monitoring/metrics.ts";
import { clear, measureDiskUse, viewSystem } from "../../runtime/monitoring/system.ts";
import { route } from "../route.ts";
import { OK } from "../schemas/ok.ts";
import { clearedSchema, clearRequestSchema, diskUseSchema, readySchema, systemSchema } from "../schemas/system.ts";

export const systemRoutes = [
  route({
    method: "GET",
    path: "/ready",
    summary: "Whether the database answers and the served folders can be read; 503 if not",
    access: "anyone",
    response: readySchema,
    handle: async ({ runtime }) => {
      const checks = await runtime.checkReady();
      if (checks.database && checks.folders) return { checks, ...OK };
      const what = checks.database ? "a served folder cannot be read" : "the database cannot be used";
      throw new TiebreakError("unavailable", "not-ready", `${what}; the server's log has the cause`, { checks });
    },
  }),
  route({
    method: "GET",
    path: "/metrics",
    summary: "Metrics for Prometheus; the server's TIEBREAK_METRICS_TOKEN opens this route too",
    access: "lead",
    forScrapers: true,
    response: "text/plain",
    handle: async ({ runtime }) =>
      new Response(await runtime.metrics.text(), {
        headers: { "Content-Type": METRICS_TYPE, "Cache-Control": "no-store" },
      }),
  }),
  route({
    method: "GET",
    path: "/system",
    summary: "The version, the database in use, and the room on each disk",
    access: "lead",
    response: systemSchema,
    handle: ({ runtime }) => viewSystem(runtime),
  }),
  route({
    method: "GET",
    path: "/system/disk-use",
    summary: "What takes up the room",
    access: "lead",
    response: diskUseSchema,
    handle: ({ runtime }) => measureDiskUse(runtime),
  }),
  route({
    method: "POST",
    path: "/system/clear",
    summary: "Clear a cache, or the uploads that were given up",
    access: "lead",
    body: clearRequestSchema,
    response: clearedSchema,
    handle: async ({ runtime, body }) => ({ bytes: await clear(runtime, body.what) }),
  }),
];
