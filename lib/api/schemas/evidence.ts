import * as z from "zod";
import {
  anchorSchema,
  boxSchema,
  compositionSchema,
  faultSchema,
  findingSchema,
  ratingSchema,
} from "../../contract/evidence.ts";
import { sha256Schema } from "../../contract/rows.ts";
import { okSchema } from "./ok.ts";

export const candidateSchema = z.object({
  sha256: z.string(),
  file: z.string(),
  letter: z.string().nullable().describe("The item's id in verdict.json"),
  rank: z.int().nullable().describe("Null for an image that is in no pair"),
  missing: z.boolean(),
  image: z.string(),
  verdict: z.string().nullable().describe("Its fit"),
});

const checkSchema = z.object({
  check: z.string(),
  pass: z.boolean().nullable(),
  region: z.string(),
  box: boxSchema.nullable(),
  fault: faultSchema.omit({ check: true }).nullable(),
  by: z.string().nullable().describe("Who answered it, if a person did"),
  judge: z.object({ pass: z.boolean().nullable() }).nullable().describe("Null for a check that people added"),
});

const assessedImageSchema = candidateSchema.extend({
  fit: z.object({
    verdict: z.string().nullable(),
    hardFails: z.array(z.string()),
    checks: z.array(checkSchema),
    by: z.string().nullable().describe("Who gave the verdict, if a person did"),
    judgeVerdict: z.string().nullable(),
  }),
  ratings: z.array(ratingSchema.extend({ by: z.string() })),
});

const fixSchema = z.object({
  key: z.string(),
  image: z.string().nullable(),
  channel: z.string(),
  fix: z.string(),
  prompt: z
    .object({ model: z.string().nullable(), text: z.string(), diff: z.string(), from: z.string().nullable() })
    .nullable(),
  by: z.string().nullable().describe("Null while it is the judge's"),
  judge: z.string().nullable().describe("The judge's words, where people rewrote them"),
});

export const scoreSchema = z.object({
  image: sha256Schema,
  score: z.number(),
  anchors: z.array(anchorSchema).length(3, "an absolute score needs three labelled reference images"),
});

export const imageFindingSchema = findingSchema.extend({ image: sha256Schema });
export const taskFindingSchema = findingSchema.extend({ position: z.int().min(0).describe("In the task, from 0") });
export const taskFindingsSchema = z.object({ findings: z.array(taskFindingSchema.extend({ key: z.string() })) });

export const evidenceSchema = z.object({
  brief: z.string(),
  kind: z.string(),
  locked: z.enum(["signed-off", "read-only"]).nullable().describe("Why nothing can be changed"),
  images: z.array(assessedImageSchema).describe("Best first"),
  criteria: z.array(z.string()).describe("What an image can be rated on: the rubric's, and any that the looks name"),
  checks: z.array(z.string()).describe("Every check of any image; each is offered for all"),
  findings: z.array(imageFindingSchema.extend({ key: z.string(), by: z.string() })),
  fixes: z.array(fixSchema),
  composition: compositionSchema.nullable(),
  score: scoreSchema.nullable(),
});

const fileSchema = z.object({ file: z.string(), sha256: z.string() });

export const rosterSchema = z.object({
  images: z.array(candidateSchema),
  retired: z.array(fileSchema.extend({ image: z.string().nullable(), by: z.string(), at: z.string() })),
  newcomers: z
    .array(fileSchema.extend({ image: z.string() }))
    .describe("Images in the folder that are no part of the batch"),
});

export const namedCheckSchema = faultSchema.pick({ check: true });
export const savedSchema = okSchema.extend({ key: z.string() });

export type Candidate = z.infer<typeof candidateSchema>;
export type AssessedImage = z.infer<typeof assessedImageSchema>;
export type Check = z.infer<typeof checkSchema>;
export type Fix = z.infer<typeof fixSchema>;
export type Score = z.infer<typeof scoreSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Roster = z.infer<typeof rosterSchema>;
export type TaskFindings = z.infer<typeof taskFindingsSchema>;
