import type { AuditFilter, AuditPage } from "../schemas/audit.ts";
import { getQuery, type Query } from "./query.ts";
import { withQuery } from "./transport.ts";

export type { AuditEntry, AuditFilter } from "../schemas/audit.ts";

export function auditQuery(filter: AuditFilter): Query<AuditPage> {
  const area = filter.batch ? ["batch", filter.batch] : ["batches"];
  return getQuery([...area, "audit", filter], withQuery("/audit", filter));
}
