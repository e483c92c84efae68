import * as z from "zod";
import { caveatSchema, gameSchema, openedImageSchema, rankedImageSchema } from "./game.ts";
import { taggedSchema, tagsSchema } from "./tags.ts";

export const imageRecordSchema = openedImageSchema.extend({
  id: z.string().nullable().describe("The item's letter in verdict.json"),
  ...taggedSchema.shape,
  batchTags: tagsSchema,
  standing: z
    .object({ strength: z.number(), wins: z.int(), losses: z.int(), ties: z.int(), of: z.int(), judgeRank: z.int() })
    .nullable(),
  above: rankedImageSchema.nullable(),
  below: rankedImageSchema.nullable(),
  games: z.array(gameSchema.extend({ opponent: rankedImageSchema })),
  caveat: caveatSchema,
  fit: z.array(
    z.object({
      verdict: z.string(),
      hardFails: z.array(z.string()),
      checks: z.array(z.object({ check: z.string(), pass: z.boolean().nullable(), region: z.string() })),
    }),
  ),
  fixes: z.array(
    z.object({
      channel: z.string(),
      fix: z.string(),
      prompt: z.object({ model: z.string(), text: z.string(), diff: z.string() }).nullable(),
    }),
  ),
});

export type ImageRecord = z.infer<typeof imageRecordSchema>;
