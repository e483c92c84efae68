import * as z from "zod";
import { blindStandingSchema, stageSchema } from "./standing.ts";

export const signoffStateSchema = z.object({
  result: z.enum(["accepted", "sent back", "rejected"]),
  by: z.string(),
  at: z.string(),
  subject: z.string(),
  chosen: z.array(z.string()).describe("Files, relative to the folder"),
  automatic: z.boolean().optional().describe("Accepted with no lead looking"),
  round: z.int().optional(),
  stale: z.boolean().describe("The subject has changed since"),
});

const batchStateSchema = z
  .enum(["open", "ready", "signed-off", "stale", "broken"])
  .describe("`open` needs answers, `ready` needs none, `broken` cannot be read; `stage` says more");

export const batchSchema = z.object({
  id: z.string(),
  name: z.string().describe("The folder's path under the served directory"),
  work: z.string().describe("The name of the work folder"),
  status: z.string().describe("`status` in verdict.json: draft or final"),
  state: batchStateSchema,
  ...blindStandingSchema.shape,
  open: z
    .int()
    .describe("Abstained pairs and cycles; once the goal hangs on none of them, the other pairs that it needs"),
  openPairs: z.int(),
  openCycles: z.int(),
  settled: z.boolean(),
  kind: z.string(),
  brief: z.string(),
  created: z.string(),
  images: z.int(),
  round: z.int().describe("From 1"),
  thumbnails: z.array(z.string()).describe("Image URLs, in no order of rank"),
  judgeFinished: z.boolean(),
  judgeAtWork: z.boolean().describe("A judge has begun, has not set `final`, and nobody has signed off yet"),
  readOnly: z.boolean(),
  received: z.boolean().describe("It was uploaded or pushed, so a lead can delete it"),
  signoff: signoffStateSchema.nullable(),
  warnings: z.int().describe("Lines and images that could not be used"),
  lostRulings: z.int().describe("Rulings that the folder has lost, and that a lead can put back or let go"),
  error: z.string().nullable().describe("Why the batch cannot be read"),
});

export const batchFilterSchema = z.object({
  state: z
    .string()
    .transform((states) => states.split(","))
    .pipe(z.array(batchStateSchema))
    .optional()
    .describe("One state, or several with commas between"),
  stage: z
    .string()
    .transform((stages) => stages.split(","))
    .pipe(z.array(stageSchema))
    .optional()
    .describe("One stage, or several with commas between"),
  path: z.string().optional().describe("Any part of `name`, in either case"),
  from: z.iso.date().optional().describe("The first day of `created`"),
  to: z.iso.date().optional().describe("The last day of `created`"),
  partial: z.stringbool().optional().describe("Do not wait long for batches that the server has yet to read"),
  studies: z.stringbool().optional().describe("With false, leave out the batches of studies that have a goal"),
  order: z.enum(["oldest", "newest"]).optional(),
  offset: z.coerce.number().int().min(0).optional(),
  limit: z.coerce.number().int().min(0).optional(),
});

export const batchListSchema = z.object({
  batches: z.array(batchSchema),
  total: z.int().describe("How many match, on all pages"),
  unread: z.int().describe("With `partial`, how many batches are not listed yet"),
  counts: z.record(batchStateSchema, z.int()).describe("How many match the path and the dates, by state"),
  stages: z.record(stageSchema, z.int()).describe("The same by stage"),
});

export const waitingSchema = z.object({
  count: z.int(),
  batches: z
    .array(batchSchema.pick({ id: true, name: true, round: true, stage: true, headline: true }))
    .describe("The newest 100"),
});

export const archiveRequestSchema = z.strictObject({
  batches: z.array(z.string()).max(10_000).describe("Their ids"),
  archived: z.boolean().default(true).describe("False brings them back"),
});

export const archivedSchema = z.object({
  changed: z.int().describe("How many were not so already"),
  refused: z.array(z.object({ batch: z.string(), message: z.string() })),
});

export const deleteQuerySchema = z.object({ name: z.string().describe("The batch's name, to confirm") });

export const deletedSchema = z.object({
  left: z.array(z.string()).describe("The files that stay, since Tiebreak did not receive them"),
});

export type Waiting = z.infer<typeof waitingSchema>;
export type Archived = z.infer<typeof archivedSchema>;
export type Deleted = z.infer<typeof deletedSchema>;
export type BatchSummary = z.infer<typeof batchSchema>;
export type BatchList = z.infer<typeof batchListSchema>;
export type SignoffState = z.infer<typeof signoffStateSchema>;
