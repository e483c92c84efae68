import { showComposite, viewPair } from "../../review/views/pair-view.ts";
import { ruleAsLead, withdrawAsLead } from "../../review/voting/lead-ruling.ts";
import { image } from "../responses.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { leadRulingSchema, pairSchema, withdrawalQuerySchema } from "../schemas/pair.ts";

export const pairRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/pairs/:left/:right",
    summary: "Any two images, by hash, with every look and ruling",
    access: "lead",
    response: pairSchema,
    handle: async ({ batch, params }) => viewPair(await batch(), params),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/pairs/:left/:right/composites/:order",
    summary: "What the judge saw in order 1 or 2, without its metadata",
    access: "lead",
    response: "image/*",
    handle: async ({ runtime, batch, params }) =>
      image(await showComposite(runtime, await batch(), params, params.order)),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/pairs/:left/:right/ruling",
    summary: "Rule on two images, above the judge and the votes so far",
    access: "lead",
    body: leadRulingSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, body }) =>
      ruleAsLead(runtime, actor, await batch(), { ...params, ...body }).then(() => OK),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/pairs/:left/:right/ruling",
    summary: "Take a pair's ruling back; the answers then stand again, or if no lead had ruled, are withdrawn",
    access: "lead",
    query: withdrawalQuerySchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, query }) =>
      withdrawAsLead(runtime, actor, await batch(), params, query.ruling).then(() => OK),
  }),
];
