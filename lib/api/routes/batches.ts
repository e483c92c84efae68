import { filterBatches } from "../../review/listing/batch-filter.ts";
import { listingFor, visibleBatches } from "../../review/listing/visible-batches.ts";
import { viewRanking } from "../../review/views/ranking-view.ts";
import { route } from "../route.ts";
import { batchFilterSchema, batchListSchema, batchSchema } from "../schemas/batch.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { rankingSchema } from "../schemas/ranking.ts";

export const batchRoutes = [
  route({
    method: "GET",
    path: "/health",
    summary: "Whether the server is ready",
    access: "anyone",
    response: okSchema,
    handle: async () => OK,
  }),
  route({
    method: "GET",
    path: "/batches",
    summary: "The batches, oldest first; with no query, all of them",
    access: "reviewer",
    query: batchFilterSchema,
    response: batchListSchema,
    handle: async ({ runtime, actor, query }) => ({
      ...filterBatches(await visibleBatches(runtime, actor, query), query),
      unread: actor.role === "lead" ? runtime.batches.counts.unread : 0,
    }),
  }),
  route({
    method: "GET",
    path: "/batches/:batch",
    summary: "One batch, as the list has it",
    access: "reviewer",
    response: batchSchema,
    handle: async ({ runtime, actor, params }) => listingFor(actor, await runtime.batches.describe(params.batch)),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/ranking",
    summary: "The ranking, with every acknowledged vote in it",
    access: "lead",
    response: rankingSchema,
    handle: async ({ runtime, batch }) => viewRanking(runtime, await batch()),
  }),
];
