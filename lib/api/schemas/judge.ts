import * as z from "zod";
import { CONFIDENCES } from "../../contract/rubric.ts";
import { folderSchema } from "./folder.ts";

export const proportionSchema = z.object({
  count: z.number(),
  of: z.int(),
  share: z.number().nullable(),
  interval: z.tuple([z.number(), z.number()]).nullable().describe("Wilson's, at 95%"),
});

export const figuresSchema = z.object({
  ordersAgree: proportionSchema.describe("Of the pairs seen in both orders"),
  againstMark: z.enum(["above", "below", "unclear"]).describe("Where the whole interval of `ordersAgree` lies"),
  abstained: proportionSchema,
  firstPosition: proportionSchema.describe("Of the looks that are no tie, those that picked position 1"),
  firstWhenSplit: proportionSchema.describe("Of the pairs with opposite winners, those that picked position 1 twice"),
  accuracy: proportionSchema.describe("Of the blind spot checks that name a winner, those that name the judge's"),
  spotCheckTies: z.int(),
  otherRulings: proportionSchema.describe("The same for other rulings on decided pairs: a biased sample"),
});

const stated = z.string().nullable();

export const judgeReportSchema = z.object({
  mark: z.number(),
  overall: figuresSchema,
  byConfidence: z.array(figuresSchema.extend({ confidence: z.enum(CONFIDENCES).nullable() })),
  byModel: z.array(figuresSchema.extend({ model: stated })),
  byRubric: z.array(figuresSchema.extend({ rubric: stated })),
  byWeek: z.array(figuresSchema.extend({ week: stated })),
  byModelRubricAndWeek: z.array(figuresSchema.extend({ model: stated, rubric: stated, week: stated })),
});

export const judgeFilterSchema = z.object({
  model: z.string().optional(),
  rubric: z.string().optional(),
  folder: folderSchema.optional(),
});

export const pooledJudgeReportSchema = judgeReportSchema.extend({
  batches: z.int().describe("How many batches count"),
  models: z.array(z.string()).describe("Every value that the filter can take"),
  rubrics: z.array(z.string()),
  folders: z.array(z.string()).describe("The folders that hold batches"),
  unread: z.array(z.object({ name: z.string(), error: z.string() })),
});

export type JudgeFilter = z.infer<typeof judgeFilterSchema>;
export type PooledJudgeReport = z.infer<typeof pooledJudgeReportSchema>;
