import { compositionSchema, fixTextSchema } from "../../contract/evidence.ts";
import { decide } from "../../review/evidence/decide.ts";
import { compositionEntry, fixRemovalEntry, saveFix } from "../../review/evidence/fixes.ts";
import { route } from "../route.ts";
import { savedSchema } from "../schemas/evidence.ts";
import { okSchema } from "../schemas/ok.ts";

export const fixRoutes = [
  route({
    method: "POST",
    path: "/batches/:batch/fixes",
    summary: "Add a fix",
    access: "lead",
    body: fixTextSchema,
    response: savedSchema,
    handle: async ({ runtime, actor, batch, body }) => saveFix(runtime, actor, await batch(), body),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/fixes/:key",
    summary: "Rewrite a fix, the judge's too",
    access: "lead",
    body: fixTextSchema,
    response: savedSchema,
    handle: async ({ runtime, actor, batch, params, body }) => saveFix(runtime, actor, await batch(), body, params.key),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/fixes/:key",
    summary: "Remove a fix",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch, params }) =>
      decide(runtime, actor, await batch(), (snapshot) => fixRemovalEntry(snapshot, params.key)),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/composition",
    summary: "Compose the next attempt from the candidates",
    access: "lead",
    body: compositionSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, body }) =>
      decide(runtime, actor, await batch(), (snapshot) => compositionEntry(snapshot, body)),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/composition",
    summary: "Take back the composition",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch }) =>
      decide(runtime, actor, await batch(), () => ({ type: "composition-withdrawn" })),
  }),
];
