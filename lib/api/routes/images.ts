import { showImage, showTaskImage } from "../../review/tasks/showing.ts";
import { image } from "../responses.ts";
import { route } from "../route.ts";
import { imageQuerySchema } from "../schemas/image.ts";

export const imageRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/images/:sha256",
    summary: "An image of the batch, re-encoded",
    access: "lead",
    query: imageQuerySchema,
    response: "image/*",
    handle: async ({ runtime, actor, batch, params, query }) =>
      image(await showImage(runtime, actor, await batch(), params.sha256, query.size)),
  }),
  route({
    method: "GET",
    path: "/tasks/:task/images/:position",
    summary: "An image of a task, re-encoded; positions count from 0",
    access: "reviewer",
    query: imageQuerySchema,
    response: "image/*",
    handle: async ({ runtime, actor, params, query }) =>
      image(await showTaskImage(runtime, actor, params.task, Number(params.position), query.size)),
  }),
];
