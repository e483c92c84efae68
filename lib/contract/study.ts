import * as z from "zod";
import { entryBaseSchema } from "./journal/entry-base.ts";
import { LIMITS } from "./limits.ts";
import { sha256Schema } from "./rows.ts";
import { SOURCE_TAG } from "./source-tag.ts";
import { voteSchema } from "./vote.ts";

/** The goal "which source is best". */
export const studyGoalSchema = z.object({
  budget: z.int().min(1).max(LIMITS.answersPerStudy).describe("The most answers to ask for, those so far included"),
  by: z.string().trim().min(1).max(200).default(SOURCE_TAG).describe("The tag whose values are compared"),
});

export type StudyGoal = z.infer<typeof studyGoalSchema>;

/** What a pair was drawn among: the pairs that differ in `tag`, under the folder `depth` levels above the batch's. */
const drawSchema = z.object({ tag: z.string(), depth: z.int().min(0) });

type Draw = z.infer<typeof drawSchema>;

/** An answer to a pair that a study drew. It rules nothing. A task's last entry stands, and a null vote takes it back. */
export const studyAnswerEntrySchema = entryBaseSchema.extend({
  type: z.literal("study-answer"),
  task: z.string(),
  account: z.string(),
  /** Left to right. */
  images: z.tuple([sha256Schema, sha256Schema]),
  drawn: drawSchema,
  vote: voteSchema.nullable(),
});

export type StudyAnswerEntry = z.infer<typeof studyAnswerEntrySchema>;

/** Begins the key of every question that a study drew. */
export const STUDY_QUESTION = "study:";

export function studyQuestionKey(images: readonly string[], { tag, depth }: Draw): string {
  return `${STUDY_QUESTION}${depth}:${encodeURIComponent(tag)}:${images.toSorted().join("|")}`;
}

export function isStudyQuestion(key: string): boolean {
  return key.startsWith(STUDY_QUESTION);
}

export function drawOfKey(key: string): Draw {
  const [, depth, tag] = key.split(":");
  return { tag: decodeURIComponent(tag!), depth: Number(depth) };
}
