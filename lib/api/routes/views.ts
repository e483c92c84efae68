import { viewCertainty } from "../../review/views/certainty-view.ts";
import { viewCycles } from "../../review/views/cycles-view.ts";
import { viewImage } from "../../review/views/image-view.ts";
import { viewMatrix } from "../../review/views/matrix-view.ts";
import { route } from "../route.ts";
import { certaintySchema } from "../schemas/certainty.ts";
import { cyclesQuerySchema, cyclesSchema } from "../schemas/cycles.ts";
import { imageRecordSchema } from "../schemas/image-record.ts";
import { matrixQuerySchema, matrixSchema } from "../schemas/matrix.ts";

export const viewRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/certainty",
    summary: "How sure the ranking is",
    access: "lead",
    response: certaintySchema,
    handle: async ({ runtime, batch }) => viewCertainty(runtime, await batch()),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/matrix",
    summary: "A window on the win matrix, in rank order",
    access: "lead",
    query: matrixQuerySchema,
    response: matrixSchema,
    handle: async ({ batch, query }) => viewMatrix(await batch(), query),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/cycles",
    summary: "Cycles of any length, by the wins that go against the ranking",
    access: "lead",
    query: cyclesQuerySchema,
    response: cyclesSchema,
    handle: async ({ batch, query }) => viewCycles(await batch(), query.page),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/images/:sha256/record",
    summary: "An image's games, fit and fixes",
    access: "lead",
    response: imageRecordSchema,
    handle: async ({ runtime, batch, params }) => viewImage(runtime, await batch(), params.sha256),
  }),
];
