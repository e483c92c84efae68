import { errorMessage } from "../../contract/error.ts";
import type { Database } from "../../db/client.ts";
import { claimDelivery, webhooksWithDueDeliveries } from "../../db/tables/deliveries.ts";
import { coalesced } from "../../folder/coalesced.ts";
import { log } from "../../log/log.ts";
import type { BatchListing } from "../listing-entry.ts";
import { messageBodyOf } from "./message.ts";
import { post, TIMEOUT_MS } from "./post.ts";
import { StageAnnouncer } from "./stage-announcer.ts";

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
/** After each failed attempt. Together they come to a little more than a day. */
export const RETRY_AFTER_MS = [
  3 * SECOND,
  30 * SECOND,
  5 * MINUTE,
  30 * MINUTE,
  2 * HOUR,
  5 * HOUR,
  7 * HOUR,
  10 * HOUR,
];
/** After this, a delivery that a dead server had claimed is due again. */
const CLAIM_MS = TIMEOUT_MS + 5 * SECOND;
const KEPT_MS = 30 * 24 * HOUR;

/** Sends the stored deliveries. Each webhook has a queue of its own, so a slow receiver delays no other. */
export class WebhookSender {
  /** Where people reach this server, once that is known. */
  origin: string | null = null;
  readonly #stages: StageAnnouncer;
  readonly #queues = new Map<string, Promise<void>>();
  readonly #stopping = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #prunedAt = -Infinity;
  #lastTrouble = "";

  /** With `isGuarded`, only public addresses are sent to. */
  constructor(
    private readonly db: Database,
    readonly isGuarded: boolean,
    private readonly onFailure?: () => void,
  ) {
    this.#stages = new StageAnnouncer(db);
  }

  /** It polls, which also finds retries and what other servers have stored. */
  start(): void {
    this.#timer = setInterval(() => void this.wake(), SECOND).unref();
  }

  hear(listing: BatchListing): void {
    this.#stages.hear(listing);
    if (!this.#stopping.signal.aborted) this.#stages.flush().catch(this.#report);
  }

  /** Resolves once every listing heard of so far is announced, and sending has begun. */
  readonly wake = coalesced(() => this.#dispatch().catch(this.#report));

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#stopping.abort();
    await this.wake();
    await Promise.all(this.#queues.values());
  }

  async #dispatch(): Promise<void> {
    await this.#stages.flush();
    if (!this.#timer || this.#stopping.signal.aborted) return;
    for (const { webhookId: id } of await webhooksWithDueDeliveries(this.db.sql)) {
      if (this.#queues.has(id)) continue;
      this.#queues.set(
        id,
        this.#send(id)
          .catch(this.#report)
          .finally(() => this.#queues.delete(id)),
      );
    }
    if (performance.now() - this.#prunedAt < HOUR) return;
    this.#prunedAt = performance.now();
    await this.db.delivery.deleteMany({ where: { dueAt: null, createdAt: { lt: new Date(Date.now() - KEPT_MS) } } });
  }

  async #send(webhookId: string): Promise<void> {
    const { db, isGuarded } = this;
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      const hook = await db.webhook.findUnique({ where: { id: webhookId } });
      if (!hook) return void (await db.delivery.deleteMany({ where: { webhookId } }));
      const claimed = await claimDelivery(db.sql, webhookId, new Date(Date.now() + CLAIM_MS));
      if (!claimed) return;
      const { id, events, attempts } = claimed;
      const body = messageBodyOf(hook.format, events, this.origin ?? hook.origin);
      const { arrived, answer } = await post({ ...hook, id, body }, isGuarded, signal);
      const pause = signal.aborted ? 0 : RETRY_AFTER_MS[attempts - 1];
      const dueAt = arrived || pause === undefined ? null : new Date(Date.now() + pause);
      await db.delivery.updateMany({ where: { id }, data: { arrived, answer, dueAt } });
      if (arrived || signal.aborted) continue;
      // The rest of the address may be a secret.
      log.warn("webhook failed", { host: new URL(hook.url).host, answer, attempts, givenUp: dueAt === null });
      this.onFailure?.();
    }
  }

  /** A database that is away would otherwise fill the log once a second. */
  readonly #report = (error: unknown): void => {
    if (errorMessage(error) !== this.#lastTrouble) console.warn(`Webhooks are held up: ${errorMessage(error)}`);
    this.#lastTrouble = errorMessage(error);
  };
}
