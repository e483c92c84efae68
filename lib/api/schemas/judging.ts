import * as z from "zod";
import { goalSchema } from "../../contract/goal.ts";
import { LIMITS } from "../../contract/limits.ts";

/** Strict, so that a caller who names a model, an address or a command hears that none is taken. */
export const judgingRequestSchema = z.strictObject({
  brief: z.string().max(LIMITS.briefAsMarkdown).optional().describe("By default, the batch's own"),
  goal: goalSchema.optional(),
});

export const judgingPreviewSchema = z.object({
  images: z.int(),
  brief: z.string(),
  goal: goalSchema,
  isPairwise: z.boolean(),
  looks: z.int().describe("At pairs"),
  checked: z.int().describe("How many images the brief's checks would be walked on"),
  skipped: z.string().nullable().describe("Why the judge would leave the folder alone"),
});

export const judgeRunSchema = z.object({
  batch: z.object({ id: z.string(), name: z.string() }),
  state: z.enum(["running", "finished", "stopped", "failed"]),
  done: z.int().describe("Looks at pairs, and images that were checked"),
  expected: z.int(),
  tokens: z.object({ input: z.number(), output: z.number() }),
  pausedFor: z.int().describe("For how many more seconds the provider has asked to be left alone"),
  warnings: z.array(z.string()),
  error: z.string().nullable(),
});

export const judgingSchema = z.object({
  model: z.string().nullable().describe("Null unless the server was started with --judge"),
  runs: z.array(judgeRunSchema).describe("The latest at each batch, since this server started"),
});

export type JudgingRequest = z.infer<typeof judgingRequestSchema>;
export type JudgingPreview = z.infer<typeof judgingPreviewSchema>;
export type JudgeRun = z.infer<typeof judgeRunSchema>;
export type Judging = z.infer<typeof judgingSchema>;
