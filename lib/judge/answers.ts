import * as z from "zod";
import { boxSchema } from "../contract/evidence.ts";
import { checkKey } from "../contract/faults.ts";
import { LIMITS } from "../contract/limits.ts";
import { CONFIDENCES, CRITERION_LENGTH, MOST_CRITERIA } from "../contract/rubric.ts";
import { FIX_CHANNELS } from "../contract/verdict.ts";

// How a judge's answers are read. Only a pick must be right: a remark that is not is dropped, and a check is unknown.

export const MOST_CHECKS = 12;
const LINE_LENGTH = 500;

function text(length: number): z.ZodType<string> {
  return z.string().transform((words) => words.trim().slice(0, length));
}

function oneOf<const Word extends string>(words: readonly [Word, ...Word[]]): z.ZodType<Word> {
  const typed = z.union([z.string(), z.number()]).transform((word) => `${word}`.trim().toLowerCase());
  return typed.pipe(z.enum(words));
}

export const lookSchema = z.object({
  pick: oneOf(["1", "2", "tie"]),
  confidence: oneOf(CONFIDENCES).nullable().catch(null),
  criteria: z
    .array(text(CRITERION_LENGTH))
    .transform((names) => names.filter(Boolean).slice(0, MOST_CRITERIA))
    .nullable()
    .catch(null),
  reason: text(LIMITS.noteLength).catch(""),
});

export const checkSchema = z.object({ check: text(LINE_LENGTH), essential: z.boolean().catch(false) });

export const checksSchema = z
  .object({ checks: z.array(checkSchema) })
  .transform(({ checks }) => [...new Map(checks.map((one) => [checkKey(one.check), one])).values()])
  .transform((checks) => checks.filter(({ check }) => check !== "").slice(0, MOST_CHECKS))
  .refine((checks) => checks.length > 0);

const walkedCheckSchema = z.object({
  number: z.int(),
  answer: oneOf(["yes", "no", "unknown"]).catch("unknown"),
  region: text(LINE_LENGTH).catch(""),
  box: boxSchema.nullable().catch(null),
  fix: text(LINE_LENGTH).catch(""),
  channel: oneOf(FIX_CHANNELS).catch("prompt"),
});

export const walkSchema = z.object({
  answers: z.array(walkedCheckSchema.nullable().catch(null)).transform((all) => all.flatMap((one) => one ?? [])),
  prompt: text(LIMITS.noteLength).catch(""),
});

export type Look = z.infer<typeof lookSchema>;
export type Check = z.infer<typeof checkSchema>;
export type Walk = z.infer<typeof walkSchema>;
