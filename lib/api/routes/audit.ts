import { auditTrail } from "../../review/audit/audit-trail.ts";
import { route } from "../route.ts";
import { auditQuerySchema, auditSchema } from "../schemas/audit.ts";

export const auditRoutes = [
  route({
    method: "GET",
    path: "/audit",
    summary: "Who did what and when, the newest first, a page at a time",
    access: "lead",
    query: auditQuerySchema,
    response: auditSchema,
    handle: ({ runtime, query }) => auditTrail(runtime, query),
  }),
];
