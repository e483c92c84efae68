import * as z from "zod";
import { faultSchema } from "../../contract/evidence.ts";
import { boxSchema } from "../../contract/evidence.ts";
import { goalSchema } from "../../contract/goal.ts";
import { RESULTS } from "../../contract/journal/signoff-entries.ts";
import { LIMITS } from "../../contract/limits.ts";
import { batchFilterSchema, batchSchema, signoffStateSchema } from "./batch.ts";
import { candidateSchema } from "./evidence.ts";
import { okSchema } from "./ok.ts";
import { blindStandingSchema, objectionSchema } from "./standing.ts";

const pictureSchema = z.object({ file: z.string(), sha256: z.string(), image: z.string() });
const metSchema = z.enum(["certain", "likely"]).nullable().describe("How the goal is settled, if it is");
const reasonSchema = z.string().trim().max(LIMITS.noteLength).optional();

const blockerSchema = objectionSchema.extend({ link: z.string().describe("The page on which to mend it") });
const cautionsSchema = z.array(blockerSchema).describe("What a lead should know before accepting; it refuses nothing");

const changeSchema = z.object({
  pair: z.string(),
  images: z.tuple([pictureSchema, pictureSchema]),
  judge: z.enum(["a", "b", "abstained", "waiting"]).describe("`a` is the first of `images`"),
  people: z.enum(["a", "b", "tie", "both bad"]),
  by: z.string(),
  at: z.string(),
});

const requestSchema = z
  .object({
    text: z.string(),
    regions: z.array(z.object({ file: z.string(), sha256: z.string(), box: boxSchema, region: z.string() })),
  })
  .nullable()
  .describe("What should change, in a batch that was sent back");

export const previewQuerySchema = z.object({
  images: z
    .string()
    .optional()
    .describe("The hashes of the chosen, with commas between; by default the goal's leaders"),
});

export const signoffPreviewSchema = blindStandingSchema.extend({
  subject: z.string(),
  goal: goalSchema,
  met: metSchema,
  winners: z.array(candidateSchema).describe("The chosen images"),
  tied: z.array(candidateSchema).describe("A dead heat for the last of the places"),
  places: z.int().describe("How many images the goal asks for"),
  changes: z.array(changeSchema).describe("The newest 200 standing rulings"),
  changeCount: z.int(),
  acceptedCycles: z.int(),
  openPairs: z.int(),
  openCycles: z.int(),
  needsAcceptOpen: z.boolean(),
  blockers: z.array(blockerSchema).describe("What stands in the way of accepting, whatever `acceptOpen` says"),
  cautions: cautionsSchema,
  uncompared: z.array(candidateSchema).describe("The images that count, and have been compared with no other"),
  round: z.int().describe("That of the sign-off that holds, or else of the one to come"),
  repairsLeft: z.int().describe("At 0, sending back rejects"),
  signoff: signoffStateSchema.nullable(),
  differences: z.array(z.string()).describe("Why the sign-off is stale"),
  history: z.array(
    z.object({
      event: z.enum([...RESULTS, "reopened"]),
      by: z.string(),
      at: z.string(),
      round: z.int(),
      automatic: z.boolean(),
      reason: z.string().nullable(),
    }),
  ),
  sentBack: z
    .object({
      round: z.int(),
      by: z.string(),
      at: z.string(),
      request: requestSchema,
      leaders: z.array(candidateSchema).describe("The images that led then"),
      newImages: z.int().describe("The candidates that have joined since"),
    })
    .nullable()
    .describe("The last sign-off, if it sent the batch back"),
  newFiles: z.array(pictureSchema).describe("Images that have come since the last sign-off, and are no candidates yet"),
});

const signoffFieldsSchema = z.object({
  subject: z.string().describe("The subject that the lead saw"),
  result: z.enum(RESULTS).optional().describe("By default `accepted`"),
  chosen: z.array(z.string()).optional().describe("Files, relative to the folder; by default the goal's leaders"),
  reason: reasonSchema.describe("Needed to choose others than the leaders"),
  request: reasonSchema.describe("In sending back: what should change. With it, failed checks need no class"),
  regions: z
    .array(z.object({ file: z.string(), box: boxSchema }))
    .max(LIMITS.listLength)
    .optional()
    .describe("Where on the images it should change"),
  acceptOpen: z.boolean().optional().describe("Accept although the goal is not settled"),
  confirmBothBad: z.boolean().optional().describe("Accept a winner that was voted “both bad”"),
  faults: z
    .array(faultSchema.extend({ file: z.string() }))
    .optional()
    .describe("Classes checks, in sending back or rejecting"),
});

export const signoffRequestSchema = signoffFieldsSchema
  .loose()
  .superRefine((request, context) => {
    // It may be a misspelt `result`, and must not accept the batch by default.
    const unknown = Object.keys(request).find((key) => !Object.hasOwn(signoffFieldsSchema.shape, key));
    if (unknown && !request.result)
      context.addIssue({ code: "custom", path: [unknown], message: "is no key of a sign-off" });
  })
  .pipe(signoffFieldsSchema);

export const signedOffSchema = z.object({
  signoff: signoffStateSchema,
  restated: z.int().describe("Pairs restated for readers that know nothing of rulings"),
  notes: z.array(z.string()).describe("Where such a reader would still rank otherwise"),
});

export const reopenRequestSchema = z.object({ reason: reasonSchema });
export const reopenedSchema = okSchema.extend({
  round: z.int(),
  joined: z.array(z.string()).describe("The files that are new in this round"),
});

const rowsSchema = z.array(z.looseObject({})).describe("As verdict.json has them, each with its image's `file`");

const handoverShape = {
  reason: z.string().nullable(),
  request: requestSchema,
  fixes: rowsSchema,
  fit: rowsSchema,
  findings: rowsSchema,
};

export const draftRequestSchema = signoffFieldsSchema.pick({
  reason: true,
  request: true,
  regions: true,
  faults: true,
});

export const draftSchema = z.object({ result: z.enum(RESULTS), round: z.int(), ...handoverShape });

export const outcomeSchema = z.object({
  outcome: signoffStateSchema
    .omit({ stale: true })
    // A server of release 0.1 sends no request.
    .extend({ ...handoverShape, request: requestSchema.default(null) })
    .nullable()
    .describe("Null until there is a sign-off that holds"),
});

export const contactFilterSchema = batchFilterSchema
  .omit({ state: true, partial: true })
  .extend({ limit: z.coerce.number().int().min(0).max(100).default(30) });

const contactSchema = batchSchema.pick({ id: true, name: true, brief: true, kind: true }).extend({
  ...blindStandingSchema.shape,
  met: metSchema,
  subject: z.string(),
  winners: z.array(candidateSchema),
  runnersUp: z.array(candidateSchema).describe("One, or two in a dead heat for first place"),
  close: z.boolean().describe("The order of the last winner and the runner-up is not established"),
  blockers: z.array(blockerSchema),
  cautions: cautionsSchema,
});

export const contactSheetSchema = z.object({ batches: z.array(contactSchema), total: z.int() });

export const signoffSettingsSchema = z.object({
  autoAccept: z
    .boolean()
    .describe("Accept a batch that is `ready` and certain, once the judge has finished and people have left it alone"),
  repairs: z.int().describe("How often a batch may be sent back before it is rejected"),
});

export const settingsChangeSchema = z
  .strictObject({ autoAccept: z.boolean().nullish(), repairs: z.int().min(0).max(100).nullish() })
  .describe("Null inherits again");

export type Blocker = z.infer<typeof blockerSchema>;
export type Change = z.infer<typeof changeSchema>;
export type SignoffPreview = z.infer<typeof signoffPreviewSchema>;
export type SignoffRequest = z.infer<typeof signoffRequestSchema>;
export type SignedOff = z.infer<typeof signedOffSchema>;
export type Contact = z.infer<typeof contactSchema>;
export type ContactSheet = z.infer<typeof contactSheetSchema>;
export type SignoffSettings = z.infer<typeof signoffSettingsSchema>;
export type DraftRequest = z.infer<typeof draftRequestSchema>;
export type Draft = z.infer<typeof draftSchema>;
