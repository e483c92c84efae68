import * as z from "zod";
import { boxSchema } from "../evidence.ts";
import { FAULT_CLASSES } from "../faults.ts";
import { goalSchema } from "../goal.ts";
import { sha256Schema } from "../rows.ts";
import { entryBaseSchema } from "./entry-base.ts";

export const RESULTS = ["accepted", "sent back", "rejected"] as const;

const imageSchema = z.object({ file: z.string(), sha256: sha256Schema });

/** How one image stood at a sign-off. These come just before it, a line each, so that no line grows with the batch. */
export const assessmentEntrySchema = entryBaseSchema.extend({
  type: z.literal("assessment"),
  image: imageSchema,
  letter: z.string(),
  verdict: z.string().nullable(),
  hardFails: z.array(z.string()),
  checks: z.array(
    z.object({
      check: z.string(),
      pass: z.boolean().nullable(),
      fault: z.object({ class: z.enum(FAULT_CLASSES), why: z.string() }).nullable(),
      region: z.string().optional(),
    }),
  ),
  findings: z.array(z.string()).describe("Their keys"),
  /** Of a batch that is sent back. */
  fixes: z.array(z.object({ channel: z.string(), fix: z.string(), prompt: z.string().optional() })).optional(),
});

/** What the lead asked for, in sending a batch back. */
const requestSchema = z.object({ text: z.string(), regions: z.array(imageSchema.extend({ box: boxSchema })) });

export const signoffEntrySchema = entryBaseSchema.extend({
  type: z.literal("signoff"),
  result: z.enum(RESULTS),
  automatic: z.boolean(),
  round: z.int(),
  subject: sha256Schema,
  /** Absent for version 1. */
  subjectVersion: z.int().optional(),
  /** The hash of each part of the subject, to say later which one differs. */
  parts: z.record(z.string(), sha256Schema),
  /** Wins, losses and ties by the start of each image's hash. Left out for a very large batch. */
  tallies: z.record(z.string(), z.string()).optional(),
  /** The starts of the hashes of the images that counted, where there are no tallies to say so. */
  counted: z.array(z.string()).optional(),
  /** The same of the folder's other images. Without it, their dates say which are new. */
  loose: z.array(z.string()).optional(),
  chosen: z.array(imageSchema),
  /** Of a batch that is sent back: the images that led. */
  leaders: z.array(imageSchema).optional(),
  request: requestSchema.optional(),
  reason: z.string().optional(),
  bothBadConfirmed: z.boolean().optional(),
  /** Set where the repairs were used up, and sending back therefore rejected. */
  repairsUsed: z.int().optional(),
  goal: goalSchema,
  met: z.enum(["certain", "likely"]).nullable(),
  open: z.object({ pairs: z.int(), cycles: z.int() }),
  /** How many of the entries before this one are its assessments. */
  assessments: z.int(),
});

export const reopenEntrySchema = entryBaseSchema.extend({
  type: z.literal("reopen"),
  round: z.int(),
  /** As they were when it was reopened. */
  subject: sha256Schema,
  brief: sha256Schema,
  reason: z.string().optional(),
  /** A new candidate opened the round. */
  automatic: z.boolean().optional(),
});

/** A retired image that joins again counts again. */
export const rosterEntrySchema = entryBaseSchema.extend({
  type: z.enum(["image-joined", "image-retired"]),
  ...imageSchema.shape,
});

export type Result = (typeof RESULTS)[number];
export type AssessmentEntry = z.infer<typeof assessmentEntrySchema>;
export type SignoffEntry = z.infer<typeof signoffEntrySchema>;
export type ReopenEntry = z.infer<typeof reopenEntrySchema>;
export type RosterEntry = z.infer<typeof rosterEntrySchema>;
