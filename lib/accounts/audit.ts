import type { Database, Transaction } from "../db/database.ts";
import type { Actor } from "./actor.ts";

const PAGE = 100;
const LONGEST_DETAIL = 8000;

export interface Deed {
  action: string;
  batchId?: string;
  /** Never a password, a token or a link. */
  detail?: object;
}

export interface AuditEntry {
  id: number;
  at: string;
  actor: { id: string; name: string };
  token: string | null;
  action: string;
  batchId: string | null;
  detail: string | null;
}

export interface AuditFilter {
  batch?: string;
  person?: string;
  /** Only entries older than the one with this id. */
  before?: number;
}

type AuditRow = Pick<Deed, "action" | "batchId"> &
  Pick<Actor, "token"> & { at: Date; actorId: string; actorName: string; detail: string | null };

export function auditRow(actor: Actor, { action, batchId, detail }: Deed): AuditRow {
  const text = JSON.stringify(detail ?? {});
  return {
    at: new Date(),
    actorId: actor.id,
    actorName: actor.name,
    token: actor.token,
    action,
    batchId,
    detail: text === "{}" ? null : text.length > LONGEST_DETAIL ? JSON.stringify({ characters: text.length }) : text,
  };
}

/** Entries are only ever added. */
export async function audit(db: Transaction, actor: Actor, deed: Deed): Promise<void> {
  await db.auditEntry.createMany({ data: [auditRow(actor, deed)] });
}

/** One page, the newest first. `older` is the `before` of the next page. */
export async function readAudit(
  db: Database,
  filter: AuditFilter,
): Promise<{ entries: AuditEntry[]; older: number | null }> {
  const rows = await db.auditEntry.findMany({
    where: { batchId: filter.batch, actorId: filter.person, id: { lt: filter.before } },
    orderBy: { id: "desc" },
    take: PAGE + 1,
  });
  const entries = rows.slice(0, PAGE).map(({ at, actorId, actorName, ...rest }) => ({
    ...rest,
    at: at.toISOString(),
    actor: { id: actorId, name: actorName },
  }));
  return { entries, older: rows.length > PAGE ? entries.at(-1)!.id : null };
}
