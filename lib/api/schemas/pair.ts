import * as z from "zod";
import { CONFIDENCES } from "../../contract/rubric.ts";
import { PICKS, remarksSchema } from "../../contract/vote.ts";
import { gameSchema, openedImageSchema } from "./game.ts";

const positionSchema = z.enum(["left", "right"]);

const historyRowSchema = z.object({
  action: z.enum(["look", "rule", "withdraw"]),
  order: z.enum(["1", "2"]),
  first: positionSchema.describe("The image that was shown first"),
  winner: positionSchema.nullable(),
  bothBad: z.boolean(),
  by: z.string().nullable(),
  voters: z.array(z.string()),
  source: z.enum(["lead", "spot check", "cycle", "undo"]).nullable(),
  confidence: z.enum(CONFIDENCES).nullable(),
  criteria: z.array(z.string()),
  note: z.string().nullable(),
  reason: z.string().nullable().describe("Why the judge chose as it did, in its own words"),
  prompt: z.string().nullable().describe("The version of the judge's prompt"),
  at: z.string().nullable(),
  stands: z.boolean().describe("It is the pair's standing ruling"),
});

export const pairSchema = gameSchema.extend({
  pair: z.string().nullable().describe("Null until the pair has a row in pairs.jsonl"),
  ruling: z
    .object({ id: z.string().nullable(), direct: z.boolean().describe("A lead made it, and no votes") })
    .nullable()
    .describe("The ruling that stands"),
  left: openedImageSchema,
  right: openedImageSchema,
  judged: gameSchema.shape.result.describe("The left image's result by the judge's looks alone"),
  history: z.array(historyRowSchema).describe("In the order of matches.jsonl"),
  otherLooks: z.array(historyRowSchema).describe("Those in other-looks.jsonl, such as a replay's"),
  composites: z.object({ "1": z.string().nullable(), "2": z.string().nullable() }).describe("What the judge saw"),
});

export const leadRulingSchema = remarksSchema.extend({ pick: z.enum(PICKS) });

export const withdrawalQuerySchema = z.object({
  ruling: z
    .string()
    .optional()
    .describe("Do nothing unless the ruling with this id stands, so that it is safe to send twice"),
});

export type PairHistory = z.infer<typeof pairSchema>;
export type HistoryRow = z.infer<typeof historyRowSchema>;
export type LeadRuling = z.infer<typeof leadRulingSchema>;
