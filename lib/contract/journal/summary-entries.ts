import * as z from "zod";
import { matchRowSchema, pairRowSchema, reviewMarkSchema, sha256Schema } from "../rows.ts";
import { entryBaseSchema } from "./entry-base.ts";
import { namesItsRows } from "./names-its-rows.ts";

const count = z.int().min(0);

const summaryShape = {
  /** In the judge's order. An abstained pair is among the ties of both of its rows. */
  rows: z.array(
    z.object({
      file: z.string(),
      sha256: sha256Schema,
      strength: z.number(),
      wins: count,
      losses: count,
      ties: count,
      close: z.boolean(),
    }),
  ),
  /** `a` and `b` are places in `rows`. */
  abstained: z.array(z.object({ a: count, b: count, reason: z.string() })),
};

/** The judge's `ranking` and `abstained`, kept before Tiebreak first rewrites them in a folder with no pairs.jsonl. */
export const summaryEntrySchema = entryBaseSchema
  .extend({
    type: z.literal("summary"),
    ...summaryShape,
    /** Of a summary that takes several lines: which this is, from 1, and of how many. */
    part: z.tuple([count, count]).optional(),
  })
  .refine((entry) => entry.part !== undefined || namesItsRows(entry), "an abstained pair must name two of the rows");

/** People's row of matches.jsonl, kept where no judge overwrites it. A folder with no pairs.jsonl has it here alone. */
export const rulingEntrySchema = entryBaseSchema.extend({
  type: z.literal("ruling"),
  row: matchRowSchema.extend({ review: reviewMarkSchema }),
  /** Its row of pairs.jsonl, which may be overwritten too. */
  pair: pairRowSchema.optional(),
});

/** All that is known of the judge's work where only verdict.json came. */
export type Summary = z.infer<z.ZodObject<typeof summaryShape>>;
export type RulingEntry = z.infer<typeof rulingEntrySchema>;
