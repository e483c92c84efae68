import type { Readable } from "node:stream";
import { exportBatch } from "../../exchange/export/export-batch.ts";
import { currentPlan } from "../../review/goal/goal-progress.ts";
import { download } from "../responses.ts";
import { route } from "../route.ts";
import { exportQuerySchema } from "../schemas/exchange.ts";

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
      const { content, type, name } = await exportBatch(served, query.format, () => currentPlan(runtime, served));
      return download(typeof content === "string" ? content : pulled(content), type, name);
    },
  }),
];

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
