import { randomBytes, randomUUID } from "node:crypto";
import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import type { WEBHOOK_FORMATS, WebhookType } from "../../contract/webhook-types.ts";
import { insertDelivery } from "../../db/tables/deliveries.ts";
import type { Context } from "../context.ts";
import { assertNotPrivate } from "./address-guard.ts";
import { eventsIn, lineOf } from "./message.ts";
import type { WebhookSender } from "./sender.ts";

const DELIVERIES_LISTED = 50;

type Host = Context & { webhooks: WebhookSender };

interface NewWebhook {
  url: string;
  events: WebhookType[];
  folder: string;
  format: (typeof WEBHOOK_FORMATS)[number];
}

type WebhookView = NewWebhook & { id: string; createdAt: string };

interface DeliveryView {
  id: string;
  events: { type: string; batch: string | null }[];
  state: "waiting" | "arrived" | "failed";
  attempts: number;
  answer: string | null;
  createdAt: string;
  nextAt: string | null;
}

function viewWebhook(row: Record<"id" | keyof NewWebhook, string> & { createdAt: Date }): WebhookView {
  const { id, url, folder, createdAt } = row;
  const [events, format] = [JSON.parse(row.events) as WebhookType[], row.format as NewWebhook["format"]];
  return { id, url, events, folder, format, createdAt: createdAt.toISOString() };
}

async function requireWebhook({ db }: Context, id: string): Promise<{ url: string }> {
  const hook = await db.webhook.findUnique({ where: { id } });
  if (!hook) throw new TiebreakError("not-found", "unknown-webhook", `unknown webhook ${id}`);
  return hook;
}

async function publish(
  host: Host,
  actor: Actor,
  what: "added" | "removed" | "tested" | "retried",
  url: string,
): Promise<void> {
  await host.changes.record({ actor, batchId: null, events: [{ type: `webhook.${what}`, host: new URL(url).host }] });
  void host.webhooks.wake();
}

export async function listWebhooks({ db }: Context): Promise<WebhookView[]> {
  return (await db.webhook.findMany({ orderBy: { createdAt: "asc" } })).map(viewWebhook);
}

/** `origin` is where the caller reached the server. */
export async function addWebhook(
  host: Host,
  actor: Actor,
  hook: NewWebhook,
  origin: string,
): Promise<WebhookView & { secret: string }> {
  const { db, webhooks } = host;
  if (webhooks.isGuarded) assertNotPrivate(new URL(hook.url));
  if ((await db.webhook.count()) >= LIMITS.webhooks) {
    throw new TiebreakError("conflict", "too-many-webhooks", `a server has at most ${LIMITS.webhooks} webhooks`);
  }
  // It hears of what happens from now on, and not of batches that the server is still reading.
  await host.batches.list();
  await webhooks.wake();
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const events = JSON.stringify([...new Set(hook.events)]);
  const row = await db.webhook.create({
    data: { ...hook, id: randomUUID(), events, secret, origin, createdAt: new Date() },
  });
  await publish(host, actor, "added", hook.url);
  return { ...viewWebhook(row), secret };
}

export async function removeWebhook(host: Host, actor: Actor, id: string): Promise<void> {
  const { url } = await requireWebhook(host, id);
  await host.db.webhook.deleteMany({ where: { id } });
  await host.db.delivery.deleteMany({ where: { webhookId: id } });
  await publish(host, actor, "removed", url);
}

/** The newest first. */
export async function listDeliveries(context: Context, webhookId: string): Promise<DeliveryView[]> {
  await requireWebhook(context, webhookId);
  const rows = await context.db.delivery.findMany({
    where: { webhookId },
    orderBy: { createdAt: "desc" },
    take: DELIVERIES_LISTED,
  });
  return rows.map(({ id, events, arrived, dueAt, attempts, answer, createdAt }) => ({
    id,
    events: eventsIn(events).map(({ type, data }) => ({ type, batch: data.name ?? null })),
    state: dueAt ? "waiting" : arrived ? "arrived" : "failed",
    attempts,
    answer,
    createdAt: createdAt.toISOString(),
    nextAt: dueAt?.toISOString() ?? null,
  }));
}

export async function sendTest(host: Host, actor: Actor, webhookId: string): Promise<{ id: string }> {
  const { url } = await requireWebhook(host, webhookId);
  const line = lineOf("webhook.test", { headline: "This is a test, and the webhook works." });
  const id = await insertDelivery(host.db.sql, webhookId, line, new Date());
  await publish(host, actor, "tested", url);
  return { id };
}

export async function retryDelivery(host: Host, actor: Actor, webhookId: string, id: string): Promise<void> {
  const { url } = await requireWebhook(host, webhookId);
  const { count } = await host.db.delivery.updateMany({ where: { id, webhookId }, data: { dueAt: new Date() } });
  if (count === 0) throw new TiebreakError("not-found", "unknown-delivery", `unknown delivery ${id}`);
  await publish(host, actor, "retried", url);
}
