import { presentBriefing, showReference } from "../../review/briefing.ts";
import { showLoose } from "../../review/evidence/roster.ts";
import { showImage, showTaskImage } from "../../review/tasks/showing.ts";
import { image } from "../responses.ts";
import { route } from "../route.ts";
import { briefingSchema } from "../schemas/briefing.ts";
import { imageQuerySchema } from "../schemas/image.ts";

export const imageRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/images/:sha256",
    summary: "An image of the batch, without its metadata",
    access: "lead",
    query: imageQuerySchema,
    response: "image/*",
    handle: async ({ runtime, actor, batch, params, query, request }) =>
      image(await showImage(runtime, actor, await batch(), params.sha256, query.size, request.method === "GET")),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/loose/:sha256",
    summary: "An image of the folder that is no part of the batch, without its metadata",
    access: "lead",
    query: imageQuerySchema,
    response: "image/*",
    handle: async ({ runtime, batch, params, query }) =>
      image(await showLoose(runtime, await batch(), params.sha256, query.size)),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/briefing",
    summary: "The brief, its references, and what the last round asked for",
    access: "reviewer",
    response: briefingSchema,
    handle: async ({ batch }) => presentBriefing(await batch()),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/references/:sha256",
    summary: "A reference, without its metadata",
    access: "reviewer",
    query: imageQuerySchema,
    response: "image/*",
    handle: async ({ runtime, batch, params, query }) =>
      image(await showReference(runtime, await batch(), params.sha256, query.size)),
  }),
  route({
    method: "GET",
    path: "/tasks/:task/images/:position",
    summary: "An image of a task, without its metadata; positions count from 0",
    access: "reviewer",
    query: imageQuerySchema,
    response: "image/*",
    handle: async ({ runtime, actor, params, query, request }) =>
      image(
        await showTaskImage(runtime, actor, params.task, Number(params.position), query.size, request.method === "GET"),
      ),
  }),
];
