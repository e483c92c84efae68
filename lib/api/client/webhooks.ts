import type { AddedWebhook, Delivery, NewWebhook, Webhook } from "../schemas/webhooks.ts";
import { refetching, type Mutation } from "./accounts.ts";
import { getQuery, type Query } from "./query.ts";
import { request } from "./transport.ts";

export type { Delivery, NewWebhook, Webhook } from "../schemas/webhooks.ts";

/** Deliveries are no change to a batch, so no event tells of them. */
const POLL_MS = 2000;

export const webhooksQuery: Query<{ webhooks: Webhook[] }> = getQuery(["webhooks"], "/webhooks");

export function deliveriesQuery(id: string): Query<{ deliveries: Delivery[] }> {
  return { ...getQuery(["deliveries", id], `/webhooks/${id}/deliveries`), refetchInterval: POLL_MS };
}

export const addWebhookMutation: Mutation<AddedWebhook, NewWebhook> = {
  mutationFn: (body) => request("/webhooks", { method: "POST", body }),
  ...refetching(["webhooks"]),
};

export const removeWebhookMutation: Mutation<unknown, string> = {
  mutationFn: (id) => request(`/webhooks/${id}`, { method: "DELETE" }),
  ...refetching(["webhooks"]),
};

/** Sends a delivery again, or with null a test. */
export function sendMutation(id: string): Mutation<unknown, string | null> {
  return {
    mutationFn: (delivery) =>
      request(`/webhooks/${id}/${delivery ? `deliveries/${delivery}/retry` : "test"}`, { method: "POST" }),
    ...refetching(["deliveries", id]),
  };
}
