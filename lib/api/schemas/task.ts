import * as z from "zod";
import { OVERRIDDEN_BY, type Overrider } from "../../contract/overridden.ts";
import { voteSchema } from "../../contract/vote.ts";
import { batchFilterSchema } from "./batch.ts";
import { briefingSchema } from "./briefing.ts";
import { goalProgressSchema } from "./goal.ts";
import { studyEntrySchema } from "./leaderboard.ts";
import { blindStandingSchema } from "./standing.ts";

export const taskSchema = z.object({
  id: z.string(),
  kind: z.enum(["pair", "cycle"]),
  images: z
    .array(
      z.object({
        url: z.string().describe("Takes `?size=thumb`, `preview`, `view` (the default), `full` or `original`"),
        width: z.int(),
        height: z.int(),
        frames: z.int().optional().describe("Of an animation"),
      }),
    )
    .describe("Left to right, with the upright original's size"),
  seq: z.int().describe("The highest `seq` taken for this task"),
  batch: briefingSchema.extend({
    id: z.string(),
    name: z.string(),
    kind: z.string(),
    criteria: z.array(z.string()),
  }),
});

export const dealRequestSchema = z.object({
  ahead: z.boolean().optional().describe("Also lease a `next` task, to preload"),
  skipped: z.boolean().optional().describe("Take back the tasks that this reviewer put aside"),
});

export const queueRequestSchema = dealRequestSchema.extend({
  ...batchFilterSchema.pick({ path: true, from: true, to: true }).shape,
  study: z.string().optional().describe("Deal only from the study in this folder; empty for all that is served"),
});

const progressSchema = goalProgressSchema.extend({
  answered: z.int().describe("By this reviewer"),
  skipped: z.int().describe("Open questions that this reviewer put aside"),
  held: z.int().describe("Open questions held by others; counted when there is no task"),
  awaiting: z.int().describe("Open questions that have this reviewer's vote and need another; counted likewise"),
  disputed: z.int().describe("Open questions that wait for a lead; counted likewise"),
  unshowable: z.int().describe("Open questions with an image that cannot be shown; counted when there is no task"),
});

export const dealSchema = z.object({
  task: taskSchema.nullable(),
  next: taskSchema.nullable().optional(),
  settled: z.boolean(),
  progress: progressSchema,
  standing: blindStandingSchema
    .nullable()
    .describe("Null where the deal is of no batch, or did not wait for it; `GET /batches/:batch/progress` does"),
  batches: z.int().optional().describe("From `POST /tasks`: how many batches still need answers"),
  study: studyEntrySchema.optional().describe("Where the deal is from a study"),
});

export const seqSchema = z.int().min(0).max(Number.MAX_SAFE_INTEGER).optional();

export const voteRequestSchema = voteSchema.and(
  z.object({
    seq: seqSchema,
    insist: z.boolean().optional().describe("Count this as a new answer, even if the pick is the same"),
    basedOn: seqSchema.describe(
      "The task's `seq` as the caller knows it; a different vote given since is refused with 409",
    ),
  }),
);

export const overriddenSchema = z
  .object({ by: z.enum(Object.keys(OVERRIDDEN_BY) as Overrider[]), message: z.string() })
  .optional()
  .describe("What the folder goes by in place of this vote, if anything");

export const acknowledgementSchema = z.object({
  ok: z.literal(true),
  seq: z.int(),
  vote: voteSchema.nullable().describe("The vote that now stands on this task"),
  overridden: overriddenSchema,
});

export type Acknowledgement = z.infer<typeof acknowledgementSchema>;
export type Task = z.infer<typeof taskSchema>;
export type DealRequest = z.infer<typeof queueRequestSchema>;
export type Deal = z.infer<typeof dealSchema>;
