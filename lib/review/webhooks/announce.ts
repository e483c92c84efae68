import { isUnder } from "../../contract/batch-name.ts";
import type { Result } from "../../contract/journal/signoff-entries.ts";
import type { WebhookType } from "../../contract/webhook-types.ts";
import type { Sql } from "../../db/sql.ts";
import { setMark } from "../../db/tables/announcements.ts";
import { insertDelivery, joinDelivery } from "../../db/tables/deliveries.ts";
import { subscriptions } from "../../db/tables/webhooks.ts";
import { outcomeOfSignoff } from "../../folder/snapshot/signoff-view.ts";
import type { BlindStanding } from "../../standing/stage.ts";
import { signedStanding } from "../../standing/standing.ts";
import type { Recorder } from "../changes.ts";
import { lineOf } from "./message.ts";

/** A chat message waits this long for more news, and takes it in for no longer than the second figure. */
const CHAT_QUIET_MS = 5000;
const CHAT_GATHERING_MS = 120_000;

const SIGNOFF_TYPES: Record<Result, WebhookType> = {
  accepted: "batch.accepted",
  "sent back": "batch.sent_back",
  rejected: "batch.rejected",
};

interface News extends Pick<BlindStanding, "stage" | "headline"> {
  id: string;
  name: string;
  round: number;
}

/** Stores a delivery for each webhook that wants to hear of it. `details` is asked only if there is one. */
export async function announce(
  sql: Sql,
  type: WebhookType,
  news: News,
  details?: () => Promise<object>,
): Promise<void> {
  const { id, name, round, stage, headline } = news;
  const hooks = (await subscriptions(sql)).filter(
    ({ events, folder }) => (JSON.parse(events) as string[]).includes(type) && isUnder(folder, name),
  );
  if (hooks.length === 0) return;
  const data = { id, name, round, stage, headline };
  const whole = lineOf(type, { ...data, ...(await details?.()) });
  const now = Date.now();
  for (const hook of hooks) {
    const isChat = hook.format === "slack";
    const [line, dueAt] = isChat ? [lineOf(type, data), new Date(now + CHAT_QUIET_MS)] : [whole, new Date(now)];
    if (isChat && (await joinDelivery(sql, hook.id, line, new Date(now - CHAT_GATHERING_MS), dueAt))) continue;
    await insertDelivery(sql, hook.id, line, dueAt);
  }
}

/** Announces sign-offs and disputes, in the transaction that records them. */
export const recordAnnouncements: Recorder = async (sql, changes) => {
  for (const { batch, events } of changes) {
    if (!batch) continue;
    const { id, name } = batch;
    for (const event of events) {
      if (event.type === "question.disputed" && (await setMark(sql, id, event.question, event.tasks.join()))) {
        await announce(sql, "batch.disputed", { id, name, round: batch.journal.round, ...event.standing });
      }
      const signoff = event.type === "entry.recorded" && event.entry.type === "signoff" && event.entry;
      if (signoff && (await setMark(sql, id, "signoff", signoff.id))) {
        const news = { id, name, round: signoff.round, ...signedStanding({ ...signoff, stale: false }) };
        await announce(sql, SIGNOFF_TYPES[signoff.result], news, async () =>
          outcomeOfSignoff(await batch.snapshot(), signoff),
        );
      }
    }
  }
};
