import * as z from "zod";
import { folderSchema } from "./folder.ts";
import { rankedImageSchema } from "./game.ts";
import { figuresSchema, proportionSchema } from "./judge.ts";

export const comparisonQuerySchema = z.object({
  folder: folderSchema.optional(),
  judges: z
    .string()
    .transform((ids) => ids.split(","))
    .optional()
    .describe(
      "Ids of `entrants`, between commas; the others are held against the first. By default, all that share pairs",
    ),
});

export const differencesQuerySchema = comparisonQuerySchema.extend({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(100).default(12),
});

const entrantSchema = z.object({ id: z.string(), model: z.string().nullable(), prompt: z.string().nullable() });

const agreementSchema = z.object({
  agreement: proportionSchema.describe("With people's winner; a pair that the judge left open counts half"),
  same: z.int(),
  open: z.int(),
  opposite: z.int(),
  difference: z
    .object({ mean: z.number(), interval: z.tuple([z.number(), z.number()]) })
    .nullable()
    .describe("Its agreement less the first judge's, pair by pair, with a 95% interval"),
});

export const judgeComparisonSchema = z.object({
  entrants: z
    .array(entrantSchema.extend({ pairs: z.int() }))
    .describe("Every judge and prompt that has seen a ruled pair"),
  judges: z.array(
    entrantSchema.extend({
      spotChecks: agreementSchema,
      otherRulings: agreementSchema.describe("A biased sample"),
      ...figuresSchema.pick({ ordersAgree: true, firstPosition: true, firstWhenSplit: true }).shape,
      tokensPerLook: z.int().nullable(),
    }),
  ),
  pairs: z.int().describe("How many ruled pairs all of `judges` saw"),
  differing: z.int(),
});

export const judgeDifferencesSchema = z.object({
  total: z.int(),
  pairs: z.array(
    z.object({
      batch: z.object({ id: z.string(), name: z.string() }),
      images: z.tuple([rankedImageSchema, rankedImageSchema]).describe("People's winner first"),
      spotCheck: z.boolean(),
      answers: z.array(
        z.object({ id: z.string(), result: z.enum(["same", "open", "opposite"]), reason: z.string().nullable() }),
      ),
    }),
  ),
});

export type JudgeDifferences = z.infer<typeof judgeDifferencesSchema>;
