import { filterBatches } from "../../review/listing/batch-filter.ts";
import { listingFor, visibleBatches } from "../../review/listing/visible-batches.ts";
import { waitingFor } from "../../review/listing/waiting.ts";
import { archive, deleteBatch } from "../../review/pipeline/housekeeping.ts";
import { outsideStudies } from "../../review/study-goals.ts";
import { viewRanking } from "../../review/views/ranking-view.ts";
import { route } from "../route.ts";
import * as schemas from "../schemas/batch.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { rankingSchema } from "../schemas/ranking.ts";

export const batchRoutes = [
  route({
    method: "GET",
    path: "/health",
    summary: "Whether the server has started; it checks nothing else",
    access: "anyone",
    response: okSchema,
    handle: async () => OK,
  }),
  route({
    method: "GET",
    path: "/batches",
    summary: "The batches, oldest first; with no query, all of them",
    access: "reviewer",
    query: schemas.batchFilterSchema,
    response: schemas.batchListSchema,
    handle: async ({ runtime, actor, query }) => {
      const visible = await visibleBatches(runtime, actor, query);
      return {
        ...filterBatches(query.studies === false ? await outsideStudies(runtime, visible) : visible, query),
        unread: actor.role === "lead" ? runtime.batches.counts.unread : 0,
      };
    },
  }),
  route({
    method: "GET",
    path: "/waiting",
    summary: "The batches that wait for the caller",
    access: "reviewer",
    response: schemas.waitingSchema,
    handle: ({ runtime, actor }) => waitingFor(runtime, actor),
  }),
  route({
    method: "POST",
    path: "/archive",
    summary: "Archive batches, or bring them back",
    access: "lead",
    body: schemas.archiveRequestSchema,
    response: schemas.archivedSchema,
    handle: ({ runtime, actor, body }) => archive(runtime, actor, body.batches, body.archived),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch",
    summary: "Delete a batch that was uploaded or pushed, with the files that came that way",
    access: "lead",
    query: schemas.deleteQuerySchema,
    response: schemas.deletedSchema,
    handle: async ({ runtime, actor, params, query }) => ({
      left: await deleteBatch(runtime, actor, params.batch, query.name),
    }),
  }),
  route({
    method: "GET",
    path: "/batches/:batch",
    summary: "One batch, as the list has it",
    access: "reviewer",
    response: schemas.batchSchema,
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
