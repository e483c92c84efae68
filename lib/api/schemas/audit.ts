import * as z from "zod";

export const auditQuerySchema = z.object({
  batch: z.string().optional(),
  person: z.string().optional(),
  before: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional(),
});

export const auditSchema = z.object({
  entries: z.array(
    z.object({
      id: z.int(),
      at: z.string(),
      actor: z.object({ id: z.string(), name: z.string() }),
      token: z.string().nullable().describe("The name of the API token that was used"),
      action: z.string(),
      batchId: z.string().nullable(),
      batchName: z.string().nullable().describe("Null too if the batch is no longer served"),
      detail: z.string().nullable().describe("JSON"),
    }),
  ),
  older: z.int().nullable().describe("The `before` of the next page"),
});

export type AuditPage = z.infer<typeof auditSchema>;
