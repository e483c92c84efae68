import { reopen, signOff } from "../../review/sign-off.ts";
import { previewSignoff } from "../../review/signoff-preview.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { signedOffSchema, signoffPreviewSchema, signoffRequestSchema } from "../schemas/signoff.ts";

export const signoffRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/signoff",
    summary: "What people changed, what is open, and what blocks a sign-off",
    access: "lead",
    response: signoffPreviewSchema,
    handle: async ({ runtime, batch }) => previewSignoff(runtime, await batch()),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/signoff",
    summary: "Sign off; 409 with `reasons` if refused",
    access: "lead",
    body: signoffRequestSchema,
    response: signedOffSchema,
    handle: async ({ runtime, actor, batch, body }) => signOff(runtime, actor, await batch(), body),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/reopen",
    summary: "Let a signed-off batch take votes again",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch }) => reopen(runtime, actor, await batch()).then(() => OK),
  }),
];
