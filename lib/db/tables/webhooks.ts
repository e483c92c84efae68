import type { Sql } from "../sql.ts";

interface Subscription {
  id: string;
  /** JSON. */
  events: string;
  folder: string;
  format: string;
}

export function subscriptions(sql: Sql): Promise<Subscription[]> {
  return sql.rows`SELECT "id", "events", "folder", "format" FROM "Webhook"`;
}
