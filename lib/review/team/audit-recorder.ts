import { auditRow } from "../../accounts/audit.ts";
import type { Sql } from "../../db/sql.ts";
import type { Change } from "../changes.ts";

export async function recordAudit(sql: Sql, changes: readonly Change[]): Promise<void> {
  const rows = changes.flatMap(({ actor, batchId, events }) =>
    events.flatMap((event) => {
      if (event.type !== "vote.cast" && event.type !== "vote.undone") return [];
      const detail = { task: event.task, ...(event.type === "vote.cast" && event.vote) };
      return auditRow(actor, {
        action: event.type === "vote.cast" ? "Vote" : "Undo a vote",
        batchId: batchId!,
        detail,
      });
    }),
  );
  await sql.insert("AuditEntry", rows);
}
