import * as z from "zod";
import { DECIDERS, GAME_RESULTS } from "../../ranking/game-view.ts";

export const imageUrlSchema = z.string().describe("Takes `?size=thumb`, `preview`, `view` (the default) or `full`");

export const caveatSchema = z
  .string()
  .optional()
  .describe("Only for a folder with a verdict and no pairs: what is unknown");

export const rankedImageSchema = z.object({
  sha256: z.string(),
  file: z.string(),
  image: imageUrlSchema,
  rank: z.int().nullable().describe("Null for an image that is retired, or in no pair"),
  missing: z.boolean(),
});

export const openedImageSchema = rankedImageSchema.extend({
  size: z
    .object({ width: z.int(), height: z.int(), frames: z.int().optional() })
    .nullable()
    .describe("Upright; null if it cannot be shown"),
  retired: z.boolean(),
});

export const gameSchema = z.object({
  result: z.enum(GAME_RESULTS),
  by: z.enum(DECIDERS).describe("`reversed`: people ruled, and took away a win that the judge gave"),
});

export const deadHeatSchema = z
  .object({
    size: z.int().describe("How many images share the top strength"),
    games: z
      .array(gameSchema.extend({ images: z.tuple([rankedImageSchema, rankedImageSchema]) }))
      .describe("The head-to-head results of the first four, each for its first image"),
  })
  .nullable();

export type RankedImage = z.infer<typeof rankedImageSchema>;
