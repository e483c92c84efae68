import * as z from "zod";
import { signoffStateSchema } from "./batch.ts";

const pictureSchema = z.object({ file: z.string(), sha256: z.string(), image: z.string() });

export const blockerSchema = z.object({ code: z.string(), message: z.string() });

export const changeSchema = z.object({
  pair: z.string(),
  images: z.tuple([pictureSchema, pictureSchema]),
  judge: z.enum(["a", "b", "abstained", "waiting"]).describe("`a` is the first of `images`"),
  people: z.enum(["a", "b", "tie", "both bad"]),
  by: z.string(),
  at: z.string(),
});

export const signoffPreviewSchema = z.object({
  subject: z.string(),
  leaders: z.array(pictureSchema).describe("Several in a dead heat"),
  changes: z.array(changeSchema).describe("The newest 200 standing rulings"),
  changeCount: z.int(),
  acceptedCycles: z.int(),
  openPairs: z.int(),
  openCycles: z.int(),
  needsAcceptOpen: z.boolean(),
  blockers: z.array(blockerSchema).describe("What refuses a sign-off, whatever `acceptOpen` says"),
  signoff: signoffStateSchema.nullable(),
});

export const signoffRequestSchema = z.object({
  subject: z.string().describe("The subject that the lead saw"),
  chosen: z.array(z.string()).optional().describe("Files, relative to the folder"),
  acceptOpen: z.boolean().optional().describe("Sign off although questions are open"),
});

export const signedOffSchema = z.object({
  signoff: signoffStateSchema,
  restated: z.int().describe("Pairs restated for readers that know nothing of rulings"),
  notes: z.array(z.string()).describe("Where such a reader would still rank otherwise"),
});

export type Blocker = z.infer<typeof blockerSchema>;
export type Change = z.infer<typeof changeSchema>;
export type SignoffPreview = z.infer<typeof signoffPreviewSchema>;
export type SignoffRequest = z.infer<typeof signoffRequestSchema>;
export type SignedOff = z.infer<typeof signedOffSchema>;
