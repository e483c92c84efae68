import * as z from "zod";
import { folderPath } from "../../contract/batch-name.ts";
import { studyGoalSchema } from "../../contract/study.ts";
import { STUDY_STAGES } from "../../leaderboard/progress.ts";

const folderSchema = z
  .string()
  .transform(folderPath)
  .optional()
  .describe("A path under the served directory; without it, every batch");

export const folderQuerySchema = z.object({ folder: folderSchema });

export const studyQuerySchema = folderQuerySchema.extend({
  by: z
    .string()
    .transform((tag) => tag.trim() || undefined)
    .optional()
    .describe("The tag whose values are compared, by default `model`. A tag of whole prompts gives `groups`"),
  where: z.string().optional().describe("`TAG=VALUE`. It may be given several times"),
});

export const gridQuerySchema = studyQuerySchema.extend({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(0).max(200).default(20),
});

export const pairsQuerySchema = gridQuerySchema.extend({ source: z.string(), rival: z.string() });

export const studyGoalRequestSchema = z.strictObject({ folder: folderSchema, ...studyGoalSchema.shape });

export const studyEntrySchema = z.object({
  folder: z.string(),
  prompts: z.int(),
  by: z.string(),
  budget: z.int(),
  answers: z.int(),
  stage: z.enum(STUDY_STAGES).describe("`apart` once the leader is apart from all others; `spent` once the budget is"),
  headline: z.string().describe("It names no source"),
});

export const studyListSchema = z.object({ studies: z.array(studyEntrySchema) });

const intervalSchema = z.tuple([z.number(), z.number()]);
const basisSchema = z.enum(["drawn", "imported", "judge"]);

const figureSchema = z.object({
  share: z.number().describe("Of its comparisons with other sources, a tie counting half"),
  interval: intervalSchema.describe("95%, allowing for comparisons that share a prompt"),
  rating: z.number().describe("Bradley-Terry, with the average at 1000; 400 points are odds of ten to one"),
  ratingInterval: intervalSchema.nullable().describe("Null with a single prompt"),
  comparisons: z.int(),
  prompts: z.int(),
});

const tableSchema = z.object({
  rows: z
    .array(
      z.object({
        source: z.string(),
        rank: z.int().describe("One more than the number of sources that are shown to be ahead of it"),
        judge: figureSchema.nullable(),
        people: figureSchema.extend({ basis: basisSchema.exclude(["judge"]) }).nullable(),
        levelWith: z.array(z.string()).describe("The sources that the test has not set apart from it"),
        missing: z.int().describe("Prompts with no image of it"),
      }),
    )
    .describe("Best first"),
  basis: basisSchema.nullable().describe("What the order rests on: drawn answers, imported votes or the judge"),
  leader: z.string().nullable().describe("The source that is apart from every other"),
  prompts: z.int(),
});

const meetingSchema = z.object({ share: z.number().describe("The source's"), comparisons: z.int() }).nullable();

export const leaderboardSchema = tableSchema.extend({
  folder: z.string(),
  headline: z.string(),
  by: z.string().describe("The tag whose values the rows are"),
  counts: z.record(basisSchema, z.int()),
  sample: z
    .object({ pairs: z.int(), prompts: z.int(), judgeWeight: z.number() })
    .nullable()
    .describe("What the drawn answers stand for, and the judge's weight in their correction"),
  narrower: z
    .object({ reach: z.number(), target: z.number(), answers: z.int(), needsPrompts: z.boolean() })
    .nullable()
    .describe("How many more answers would take the widest of people's intervals from ±`reach` to ±`target`"),
  headToHead: z.array(z.object({ source: z.string(), rival: z.string(), judge: meetingSchema, people: meetingSchema })),
  groups: z.object({ tag: z.string(), values: z.array(tableSchema.extend({ value: z.string() })) }).nullable(),
  leftOut: z.array(z.object({ name: z.string(), error: z.string() })),
  goal: studyEntrySchema.nullable(),
});

export const choicesSchema = z.object({
  folders: z.array(z.string()),
  tags: z.array(
    z.object({
      tag: z.string(),
      of: z.enum(["image", "prompt"]).describe("`image` if the images of one batch differ in it"),
      values: z.array(z.string()).describe("At most 100"),
      count: z.int(),
    }),
  ),
});

const scoreSchema = z.object({ wins: z.int(), ties: z.int(), losses: z.int() });
const scoresSchema = z.object({ judge: scoreSchema, imported: scoreSchema, drawn: scoreSchema });
const pictureSchema = z.object({ sha256: z.string(), url: z.string() });
const promptSchema = z.object({ id: z.string().describe("The batch's"), name: z.string(), brief: z.string() });

export const gridSchema = z.object({
  total: z.int(),
  prompts: z.array(
    promptSchema.extend({
      cells: z.array(
        scoresSchema.extend({
          source: z.string(),
          images: z.array(pictureSchema).describe("At most 4"),
          count: z.int(),
        }),
      ),
    }),
  ),
});

export const pairsBetweenSchema = z.object({
  total: z.int(),
  pairs: z.array(scoresSchema.extend({ prompt: promptSchema, source: pictureSchema, rival: pictureSchema })),
});

export type LeaderboardView = z.infer<typeof leaderboardSchema>;
export type StudyEntry = z.infer<typeof studyEntrySchema>;
export type StudyList = z.infer<typeof studyListSchema>;
export type StudyChoices = z.infer<typeof choicesSchema>;
export type Grid = z.infer<typeof gridSchema>;
export type PairsBetween = z.infer<typeof pairsBetweenSchema>;
