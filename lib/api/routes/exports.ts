import type { Readable } from "node:stream";
import { exportBatch } from "../../exchange/export/export-batch.ts";
import type { Export } from "../../exchange/export/export-files.ts";
import { exportStudy } from "../../exchange/export/export-study.ts";
import { currentPlan } from "../../review/goal/goal-progress.ts";
import { studyToExport } from "../../review/views/study-export.ts";
import { download } from "../responses.ts";
import { route } from "../route.ts";
import { exportQuerySchema, studyExportQuerySchema } from "../schemas/exchange.ts";

export const exportRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/export",
    summary: "Download the batch's results",
    access: "lead",
    query: exportQuerySchema,
    response: "application/octet-stream",
    handle: async ({ runtime, batch, query }) => {
      const served = await batch();
      return send(await exportBatch(served, query.format, { ...query, plan: () => currentPlan(runtime, served) }));
    },
  }),
  route({
    method: "GET",
    path: "/export",
    summary: "Download the results of all the batches under a folder as one file, such as Parquet for training",
    access: "lead",
    query: studyExportQuerySchema,
    response: "application/octet-stream",
    handle: async ({ runtime, query }) =>
      send(exportStudy(await studyToExport(runtime, query.folder), query.format, query)),
  }),
];

function send({ content, type, name }: Export): Response {
  return download(typeof content === "string" ? content : pulled(content), type, name);
}

/** Reads only when asked. `Readable.toWeb` counts its queue in chunks on Node 20, and would buffer a whole bundle. */
function pulled(source: Readable): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array> = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void source.destroy(),
  });
}
