import { randomUUID } from "node:crypto";
import type { Sql } from "../sql.ts";

/** `line` is one event, with its newline. */
export async function insertDelivery(sql: Sql, webhookId: string, line: string, dueAt: Date): Promise<string> {
  const id = `msg_${randomUUID()}`;
  await sql.insert("Delivery", [{ id, webhookId, events: line, createdAt: new Date(), dueAt }]);
  return id;
}

/** Adds an event to a delivery that was made after `since` and never tried, and puts it off. False if there is none. */
export async function joinDelivery(
  sql: Sql,
  webhookId: string,
  line: string,
  since: Date,
  dueAt: Date,
): Promise<boolean> {
  const joined = await sql.rows`
    UPDATE "Delivery" SET "events" = "events" || ${line}, "dueAt" = ${dueAt}
    WHERE "attempts" = 0 AND "id" = (
      SELECT "id" FROM "Delivery" WHERE "webhookId" = ${webhookId} AND "attempts" = 0 AND "createdAt" > ${since} LIMIT 1)
    RETURNING 1`;
  return joined.length > 0;
}

export function webhooksWithDueDeliveries(sql: Sql): Promise<{ webhookId: string }[]> {
  return sql.rows`SELECT DISTINCT "webhookId" FROM "Delivery" WHERE "dueAt" <= ${new Date()}`;
}

interface Claimed {
  id: string;
  events: string;
  attempts: number;
}

/** Takes a webhook's oldest delivery that is due. No other server sends it before `until`. */
export async function claimDelivery(sql: Sql, webhookId: string, until: Date): Promise<Claimed | undefined> {
  const now = new Date();
  const [claimed] = await sql.rows<Claimed>`
    UPDATE "Delivery" SET "attempts" = "attempts" + 1, "triedAt" = ${now}, "dueAt" = ${until}
    WHERE "dueAt" <= ${now} AND "id" = (
      SELECT "id" FROM "Delivery" WHERE "webhookId" = ${webhookId} AND "dueAt" <= ${now} ORDER BY "createdAt" LIMIT 1)
    RETURNING "id", "events", "attempts"`;
  return claimed;
}
