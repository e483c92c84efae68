import * as z from "zod";

export const JOURNAL_VERSION = 1;

/** What every line of review.jsonl has. */
export const entryBaseSchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  id: z.string(),
  by: z.string(),
  at: z.string(),
});
