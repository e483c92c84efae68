import * as z from "zod";
import { FACET_ACTIONS } from "./composition.ts";
import { FAULT_CLASSES, SEVERITIES } from "./faults.ts";
import { LIMITS } from "./limits.ts";
import { sha256Schema } from "./rows.ts";
import { CRITERION_LENGTH } from "./rubric.ts";
import { FIT_VERDICTS, FIX_CHANNELS } from "./verdict.ts";

// What people say about images. Requests and the lines of review.jsonl share these shapes.

const optionalText = z.string().trim().max(LIMITS.noteLength);
const textSchema = optionalText.min(1, "must not be empty");
const share = z.number().min(0).max(1);
const ROUNDING = 1e-9;

export const boxSchema = z
  .object({ x: share, y: share, width: share.positive(), height: share.positive() })
  .refine(({ x, y, width, height }) => Math.max(x + width, y + height) <= 1 + ROUNDING, "must lie within the image")
  .describe("Shares of the upright image's width and height, from its top left corner");

export const checkAnswerSchema = z.object({
  check: textSchema,
  pass: z.boolean().nullable().describe("Null is unknown, and never counts as a pass"),
  box: boxSchema.optional(),
});

export const faultSchema = z.object({
  check: textSchema,
  class: z.enum(FAULT_CLASSES),
  why: textSchema.describe("One sentence"),
});

export const fitAnswerSchema = z.object({
  verdict: z.enum(FIT_VERDICTS),
  hardFails: z.array(textSchema).max(LIMITS.listLength).default([]),
});

export const findingSchema = z.object({
  severity: z.enum(SEVERITIES),
  class: z.enum(FAULT_CLASSES).default("image fault").describe("Decides who must act"),
  evidence: textSchema,
  repair: textSchema,
  verify: textSchema.describe("How to tell that the repair worked"),
});

export const fixTextSchema = z.object({
  image: sha256Schema,
  channel: z.enum(FIX_CHANNELS),
  fix: textSchema,
  prompt: z
    .object({
      model: optionalText.nullable().default(null),
      text: textSchema,
      from: optionalText.optional().describe("The prompt that it replaces; by default the brief"),
    })
    .optional()
    .describe("For the channel `prompt`"),
});

export const compositionSchema = z.object({
  base: sha256Schema,
  steps: z
    .array(z.object({ action: z.enum(FACET_ACTIONS), image: sha256Schema, facet: textSchema }))
    .max(LIMITS.listLength),
});

export const criterionSchema = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(CRITERION_LENGTH)
  .describe("One of the batch's `criteria`");

export const ratingSchema = z.object({
  criterion: criterionSchema,
  rating: z.int().min(0).max(4),
  evidence: textSchema,
});

export const anchorSchema = z.object({
  file: z.string().describe("An image in the batch's folder"),
  label: textSchema,
  score: z.number(),
});

export type CheckAnswer = z.infer<typeof checkAnswerSchema>;
export type Fault = z.infer<typeof faultSchema>;
export type FitAnswer = z.infer<typeof fitAnswerSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type FixText = z.infer<typeof fixTextSchema>;
export type Rating = z.infer<typeof ratingSchema>;
export type Criterion = Rating["criterion"];
export type Anchor = z.infer<typeof anchorSchema>;
