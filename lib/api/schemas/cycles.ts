import * as z from "zod";
import { caveatSchema, gameSchema, rankedImageSchema } from "./game.ts";

export const cyclesQuerySchema = z.object({ page: z.coerce.number().int().min(1).default(1) });

const upsetSchema = z.object({
  by: gameSchema.shape.by,
  cycle: z
    .array(rankedImageSchema)
    .describe("The shortest cycle through this win, cut at ten images: its winner, its loser, and on along wins"),
  length: z.int().describe("The whole length of that cycle"),
  accepted: z.boolean().describe("People have accepted it as a true cycle"),
});

const groupSchema = z.object({
  size: z.int(),
  ranks: z.tuple([z.int(), z.int()]).describe("Its best and its worst"),
  graph: z
    .object({
      images: z.array(rankedImageSchema),
      wins: z.array(z.tuple([z.int(), z.int()])).describe("Winner and loser, by their place in `images`"),
    })
    .nullable()
    .describe("Null for more than ten images"),
  upsetCount: z.int(),
  upsets: z.array(upsetSchema).describe("Its wins against the ranking that are on this page"),
});

export const cyclesSchema = z.object({
  triangles: z.int(),
  groupCount: z.int(),
  upsetCount: z.int(),
  page: z.int(),
  pages: z.int(),
  caveat: caveatSchema,
  groups: z.array(groupSchema).describe("Images that can each reach every other along wins"),
});

export type Cycles = z.infer<typeof cyclesSchema>;
export type CycleGroup = z.infer<typeof groupSchema>;
