import type { Database } from "../db/database.ts";
import { actorOf, type Actor, type ActorRow } from "./actor.ts";

type Row = ActorRow & { session: string; expiresAt: Date };

/** The owner of each session that still stands, or null. */
export async function actorsOfSessions(db: Database, ids: string[]): Promise<(Actor | null)[]> {
  const rows = await db.sql.rows<Row>`
    SELECT s."id" AS "session", s."expiresAt", u."id", u."name", u."role", u."excluded"
    FROM "Session" s JOIN "User" u ON u."id" = s."userId"
    WHERE s."id" IN ${ids} AND u."removedAt" IS NULL`;
  const standing = rows.filter(({ expiresAt }) => expiresAt > new Date());
  const actors = new Map(standing.map((row) => [row.session, actorOf(row)]));
  return ids.map((id) => actors.get(id) ?? null);
}
