import * as z from "zod";
import * as webhooks from "../../review/webhooks/manage.ts";
import { originOf } from "../origin.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import * as schemas from "../schemas/webhooks.ts";

export const webhookRoutes = [
  route({
    method: "GET",
    path: "/webhooks",
    summary: "The webhooks, without their secrets",
    access: "lead",
    response: schemas.webhooksSchema,
    handle: async ({ runtime }) => ({ webhooks: await webhooks.listWebhooks(runtime) }),
  }),
  route({
    method: "POST",
    path: "/webhooks",
    summary: "Add a webhook; its messages are signed as Standard Webhooks has it",
    access: "lead",
    body: schemas.newWebhookSchema,
    response: schemas.addedWebhookSchema,
    handle: async ({ runtime, team, actor, body, request }) => ({
      ...(await webhooks.addWebhook(runtime, actor, body, originOf(team, request))),
      ...runtime.settings.folders.warningsFor(body.folder),
    }),
  }),
  route({
    method: "DELETE",
    path: "/webhooks/:webhook",
    summary: "Remove a webhook, with the messages that it has yet to get",
    access: "lead",
    response: okSchema,
    handle: ({ runtime, actor, params }) => webhooks.removeWebhook(runtime, actor, params.webhook).then(() => OK),
  }),
  route({
    method: "GET",
    path: "/webhooks/:webhook/deliveries",
    summary: "A webhook's messages, and what became of each",
    access: "lead",
    response: schemas.deliveriesSchema,
    handle: async ({ runtime, params }) => ({ deliveries: await webhooks.listDeliveries(runtime, params.webhook) }),
  }),
  route({
    method: "POST",
    path: "/webhooks/:webhook/test",
    summary: "Send a message of the type `webhook.test`",
    access: "lead",
    response: z.object({ id: z.string().describe("The delivery's") }),
    handle: ({ runtime, actor, params }) => webhooks.sendTest(runtime, actor, params.webhook),
  }),
  route({
    method: "POST",
    path: "/webhooks/:webhook/deliveries/:delivery/retry",
    summary: "Send a message again now",
    access: "lead",
    response: okSchema,
    handle: ({ runtime, actor, params }) =>
      webhooks.retryDelivery(runtime, actor, params.webhook, params.delivery).then(() => OK),
  }),
];
