import pMap from "p-map";
import { readAudit, type AuditEntry, type AuditFilter } from "../../accounts/audit.ts";
import type { Context } from "../context.ts";

export interface AuditTrail {
  entries: (AuditEntry & { batchName: string | null })[];
  older: number | null;
}

/** A page of the trail, with the batches named. */
export async function auditTrail(context: Context, filter: AuditFilter): Promise<AuditTrail> {
  const { entries, older } = await readAudit(context.db, filter);
  const ids = new Set(entries.flatMap(({ batchId }) => batchId ?? []));
  const names = new Map(await pMap(ids, async (id) => [id, await context.batches.nameOf(id)] as const));
  return { entries: entries.map((entry) => ({ ...entry, batchName: names.get(entry.batchId ?? "") ?? null })), older };
}
