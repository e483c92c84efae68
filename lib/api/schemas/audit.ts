import * as z from "zod";

export const auditQuerySchema = z.object({
  batch: z.string().optional(),
  person: z.string().optional().describe("Only what this person did"),
  image: z
    .string()
    .regex(/^[\da-f]{64}$/, "must be an image's SHA-256")
    .optional(),
  pair: z
    .string()
    .regex(/^([\da-f]{12}|[\da-f]{64},[\da-f]{64})$/, "must be a pair's id, or two SHA-256 with a comma between them")
    .optional(),
  before: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional(),
});

const partSchema = z.object({
  text: z.string(),
  person: z.string().optional().describe("The id of the person whom the text names"),
  image: z.object({ sha256: z.string(), file: z.string(), url: z.string().nullable() }).optional(),
});

const entrySchema = z.object({
  id: z.int(),
  at: z.string(),
  actor: z.object({ id: z.string(), name: z.string() }),
  token: z.string().nullable().describe("The name of the API token that was used"),
  type: z.string().nullable().describe("Such as `vote.cast` or `signoff`. Null for some entries of release 0.1"),
  action: z.string().describe("The kind of act, in a few words"),
  sentence: z.string(),
  parts: z.array(partSchema).describe("The sentence, cut where it names a person or an image"),
  note: z.string().nullable().describe("What the person wrote with it"),
  batchId: z.string().nullable(),
  batchName: z.string().nullable().describe("Null too if the batch is no longer served"),
  formerBatchName: z.string().nullable().describe("Its name at the time, if that was another"),
  detail: z.string().nullable().describe("JSON"),
});

export const auditSchema = z.object({
  entries: z.array(entrySchema),
  older: z.int().nullable().describe("The `before` of the next page"),
});

export type AuditFilter = z.infer<typeof auditQuerySchema>;
export type AuditEntry = z.infer<typeof entrySchema>;
export type AuditPage = z.infer<typeof auditSchema>;
