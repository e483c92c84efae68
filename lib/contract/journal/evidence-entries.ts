import * as z from "zod";
import {
  anchorSchema,
  checkAnswerSchema,
  compositionSchema,
  criterionSchema,
  faultSchema,
  findingSchema,
  fitAnswerSchema,
  fixTextSchema,
  ratingSchema,
} from "../evidence.ts";
import { sha256Schema } from "../rows.ts";
import { entryBaseSchema } from "./entry-base.ts";

const onImage = entryBaseSchema.extend({ image: sha256Schema });

/** Fit, findings, fixes, ratings and the score. Images are named by hash. */
export const evidenceEntrySchema = z.discriminatedUnion("type", [
  onImage.extend({ type: z.literal("check"), ...checkAnswerSchema.shape }),
  onImage.extend({ type: z.literal("fault"), ...faultSchema.shape }),
  onImage.extend({ type: z.enum(["check-withdrawn", "fault-withdrawn"]), check: z.string() }),
  onImage.extend({ type: z.literal("fit"), ...fitAnswerSchema.shape }),
  onImage.extend({ type: z.literal("fit-withdrawn") }),
  onImage.extend({ type: z.literal("rating"), ...ratingSchema.shape }),
  onImage.extend({ type: z.literal("rating-withdrawn"), criterion: criterionSchema }),
  onImage.extend({
    type: z.literal("finding"),
    key: z.string(),
    /** Who first wrote it, and in which task. */
    author: z.object({ id: z.string(), name: z.string(), task: z.string().optional() }),
    ...findingSchema.shape,
  }),
  /** `excluded`: only for as long as its author's votes do not count. */
  entryBaseSchema.extend({ type: z.literal("finding-withdrawn"), key: z.string(), excluded: z.boolean().optional() }),
  entryBaseSchema.extend({ type: z.literal("fix"), key: z.string(), ...fixTextSchema.shape }),
  /** `judge` keeps a fix of the judge's on record. */
  entryBaseSchema.extend({ type: z.literal("fix-removed"), key: z.string(), judge: z.looseObject({}).optional() }),
  entryBaseSchema.extend({ type: z.literal("composition"), ...compositionSchema.shape }),
  onImage.extend({
    type: z.literal("score"),
    score: z.number(),
    anchors: z.array(anchorSchema.extend({ sha256: sha256Schema })).length(3),
  }),
  entryBaseSchema.extend({ type: z.enum(["composition-withdrawn", "score-withdrawn"]) }),
]);

export type EvidenceEntry = z.infer<typeof evidenceEntrySchema>;
export type EvidenceOf<Type extends EvidenceEntry["type"]> = Extract<EvidenceEntry, { type: Type }>;
