import * as z from "zod";
import { caveatSchema, deadHeatSchema, rankedImageSchema } from "./game.ts";

const imageCertaintySchema = z.object({
  sha256: z.string(),
  file: z.string(),
  best: z.number().describe("The chance that it is the best"),
  interval: z.tuple([z.int(), z.int()]).describe("The best and the worst rank of its 90% interval"),
  group: z.int().describe("From 1. Images of different groups never met, even through others"),
});

export const certaintySchema = z.object({
  subject: z.string().describe("The state of the batch that it was worked out for"),
  images: z.array(imageCertaintySchema).describe("In the order of the ranking"),
  groups: z.array(z.int()).describe("The size of each group"),
  reversals: z
    .object({
      count: z.int(),
      fewest: z.boolean().describe("It is proven that no fewer would do"),
      winner: rankedImageSchema.describe("Who would lead then"),
      games: z.array(z.tuple([rankedImageSchema, rankedImageSchema])).describe("Winner and loser, cut at 20"),
    })
    .nullable()
    .describe("Wins that, all reversed, change the winner"),
  deadHeat: deadHeatSchema,
  method: z
    .object({ level: z.number(), seed: z.int(), draws: z.int() })
    .nullable()
    .describe("Null, with empty lists, where there is a caveat"),
  caveat: caveatSchema,
});

export type Certainty = z.infer<typeof certaintySchema>;
export type ImageCertainty = z.infer<typeof imageCertaintySchema>;
