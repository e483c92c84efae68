import * as z from "zod";
import { goalSchema } from "../../contract/goal.ts";
import { LIMITS } from "../../contract/limits.ts";
import { GAME_RESULTS } from "../../ranking/game-view.ts";
import { blindStandingSchema, objectionSchema } from "./standing.ts";

export const goalProgressSchema = z.object({
  goal: goalSchema,
  met: z
    .enum(["certain", "likely"])
    .nullable()
    .describe("`certain`: no open answer can change the goal; `likely`: 95% of plausible answers keep it"),
  openPairs: z.int().describe("Abstained pairs"),
  openCycles: z.int(),
  decisive: z
    .object({ pairs: z.int(), cycles: z.int(), unplayed: z.int().describe("Waiting pairs, and images that never met") })
    .describe("The questions on which the goal still hangs"),
  deadHeat: z.boolean().describe("Images are level where the goal needs them apart"),
  pending: z.boolean().describe("A large batch: these figures are from before the last votes"),
});

export const blindProgressSchema = goalProgressSchema.extend(blindStandingSchema.shape);

export const goalViewSchema = blindProgressSchema.extend({
  blockers: z.array(objectionSchema).describe("What keeps one press from accepting the batch"),
  uncompared: z.array(z.string()).describe("The files that count, and have been compared with no other"),
  settled: z.boolean(),
  signal: z.string().describe("The stop signal, in a sentence"),
  open: z.int(),
  kept: z.number().nullable().describe("The share of plausible answers that keep the top, where it was estimated"),
  top: z.array(z.string()).describe("The files that meet the goal as the games stand, best first"),
  level: z.array(z.string()).describe("Those of them that are in a dead heat"),
  headToHead: z.array(
    z.object({
      files: z.array(z.string()).describe("The winner first, if there is one"),
      result: z.enum(GAME_RESULTS).exclude(["lost"]),
    }),
  ),
  pairs: z.int(),
});

export const plainFoldersSchema = z.object({
  folders: z.array(
    z.object({ id: z.string().describe("The id that its batch will have"), name: z.string(), images: z.int() }),
  ),
});

export const peopleOnlyRequestSchema = z.object({
  brief: z.string().max(LIMITS.noteLength).optional(),
  goal: goalSchema.optional(),
});

export const peopleOnlySchema = z.object({
  id: z.string(),
  images: z.int(),
  warnings: z.array(z.string()).describe("The files that were left out"),
});

export type BlindProgress = z.infer<typeof blindProgressSchema>;
export type GoalView = z.infer<typeof goalViewSchema>;
export type PlainFolders = z.infer<typeof plainFoldersSchema>;
export type PeopleOnlyRequest = z.infer<typeof peopleOnlyRequestSchema>;
export type PeopleOnly = z.infer<typeof peopleOnlySchema>;
