import * as z from "zod";
import { folderPath } from "../../contract/batch-name.ts";
import { CONFIDENCES } from "../../contract/rubric.ts";
import { voteSchema } from "../../contract/vote.ts";
import { taggedSchema } from "./tags.ts";
import { overriddenSchema, taskSchema } from "./task.ts";

const answerSchema = z.object({ task: taskSchema, vote: voteSchema, overridden: overriddenSchema });

export const answersQuerySchema = z.object({
  study: z.string().transform(folderPath).optional().describe("A study's folder, for only the answers that it drew"),
});

export const answersSchema = z.object({
  answers: z.array(answerSchema).describe("The caller's own latest votes, oldest first"),
});

const position = z.int().describe("A position in the task, from 0");

const lookSchema = z.object({
  winner: position.nullable().describe("Null for a tie"),
  confidence: z.enum(CONFIDENCES).nullable(),
  criteria: z.array(z.string()),
  judge: z.string().nullable(),
  reason: z.string().optional().describe("Why the judge chose as it did, in its own words"),
});

const orderSchema = z.object({
  order: z.enum(["1", "2"]),
  shown: z.tuple([position, position]).describe("What the judge had as 1 and as 2"),
  composite: z.string().nullable().describe("The URL of the picture that the judge saw, if the folder has it"),
  looks: z.array(lookSchema),
});

export const revealSchema = z.object({
  images: z.array(
    taggedSchema.extend({
      file: z.string(),
      rankBefore: z.int().nullable().describe("As things stand, but without this question's ruling"),
      rankAfter: z.int().nullable(),
    }),
  ),
  drawn: z.literal(true).optional().describe("A study drew it. Only then may an image have no rank"),
  ruled: z.boolean().describe("The question has a ruling; it may be waiting for more votes"),
  overridden: overriddenSchema,
  moved: z.int().describe("How many images of the batch the ruling moves"),
  newLeader: z.boolean(),
  orders: z.array(orderSchema).describe("Both orders of each pair in the task"),
});

export type Answer = z.infer<typeof answerSchema>;
export type Answers = z.infer<typeof answersSchema>;
export type Reveal = z.infer<typeof revealSchema>;
