import * as z from "zod";
import { WEBHOOK_FORMATS, WEBHOOK_TYPES } from "../../contract/webhook-types.ts";
import { folderSchema, folderWarningsSchema } from "./folder.ts";

export const newWebhookSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2000),
  events: z.array(z.enum(WEBHOOK_TYPES)).min(1),
  folder: folderSchema.default("").describe("Only the batches under it; by default all"),
  format: z.enum(WEBHOOK_FORMATS).default("json").describe("`slack` sends `{text}`, and gathers news into one message"),
});

const webhookSchema = z.object({
  id: z.string(),
  url: z.string(),
  events: z.array(z.enum(WEBHOOK_TYPES)),
  folder: z.string(),
  format: z.enum(WEBHOOK_FORMATS),
  createdAt: z.string(),
});

export const webhooksSchema = z.object({ webhooks: z.array(webhookSchema) });

export const addedWebhookSchema = webhookSchema.extend({
  secret: z.string().describe("Shown only once"),
  warnings: folderWarningsSchema,
});

const deliverySchema = z.object({
  id: z.string().describe("Its `webhook-id`, the same at every attempt"),
  events: z.array(z.object({ type: z.string(), batch: z.string().nullable() })),
  state: z.enum(["waiting", "arrived", "failed"]),
  attempts: z.int(),
  answer: z.string().nullable().describe("The last attempt's status, or why there was none"),
  createdAt: z.string(),
  nextAt: z.string().nullable(),
});

export const deliveriesSchema = z.object({ deliveries: z.array(deliverySchema).describe("The newest 50") });

export type NewWebhook = z.input<typeof newWebhookSchema>;
export type Webhook = z.infer<typeof webhookSchema>;
export type AddedWebhook = z.infer<typeof addedWebhookSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
