import * as z from "zod";
import { goalSchema } from "../goal.ts";
import { sha256Schema } from "../rows.ts";
import { studyAnswerEntrySchema } from "../study.ts";
import { remarksSchema, voteSchema } from "../vote.ts";
import { entryBaseSchema } from "./entry-base.ts";
import { evidenceEntrySchema } from "./evidence-entries.ts";
import { votesEntrySchema } from "./imported-votes.ts";
import { assessmentEntrySchema, reopenEntrySchema, rosterEntrySchema, signoffEntrySchema } from "./signoff-entries.ts";
import { rulingEntrySchema, summaryEntrySchema } from "./summary-entries.ts";

const cycleSchema = entryBaseSchema.extend({
  type: z.enum(["cycle-accepted", "cycle-reopened"]),
  images: z.array(sha256Schema).length(3),
  tasks: z.array(z.string()),
  note: z.string().optional(),
  confidence: remarksSchema.shape.confidence,
  criteria: remarksSchema.shape.criteria,
  /** Of a lead's direct ruling, which has no tasks. */
  account: z.string().optional(),
  answered: z.string().optional(),
});

/** A vote that no ruling states in full: one that is overridden, or has remarks and did not decide. */
const answerEntrySchema = entryBaseSchema.extend({
  type: z.literal("answer"),
  task: z.string(),
  question: z.string(),
  /** Left to right. */
  images: z.array(sha256Schema),
  vote: voteSchema,
  /** It decided its question, so that a cycle is not asked again. */
  deciding: z.boolean(),
});

/** Takes back `answer` entries, and rulings that lie beneath others, by their ids. What stands does not change. */
const retractionEntrySchema = entryBaseSchema.extend({ type: z.literal("retraction"), retracts: z.array(z.string()) });

const goalEntrySchema = entryBaseSchema.extend({
  type: z.literal("goal"),
  /** Null takes the batch's own goal back. */
  goal: goalSchema.nullable(),
  /** A copy of a server's default, for readers that have only the folder. */
  inherited: z.boolean().optional(),
});

/** A line of review.jsonl: something that people decided, and that is no row of matches.jsonl. */
export const journalEntrySchema = z.discriminatedUnion("type", [
  cycleSchema,
  answerEntrySchema,
  retractionEntrySchema,
  goalEntrySchema,
  evidenceEntrySchema,
  rosterEntrySchema,
  assessmentEntrySchema,
  signoffEntrySchema,
  reopenEntrySchema,
  summaryEntrySchema,
  rulingEntrySchema,
  votesEntrySchema,
  studyAnswerEntrySchema,
]);

export type JournalEntry = z.infer<typeof journalEntrySchema>;
export type AnswerEntry = z.infer<typeof answerEntrySchema>;
export type GoalEntry = z.infer<typeof goalEntrySchema>;
export type CycleEntry = z.infer<typeof cycleSchema>;

type Unstamped<Entry, Keys extends string> = Entry extends unknown ? Omit<Entry, Keys> : never;

/** An entry before the folder gives it a version, an id and a time. */
export type NewJournalEntry = Unstamped<JournalEntry, "version" | "id" | "at">;

/** The same, before it is known whose it is. */
export type UnsignedEntry = Unstamped<NewJournalEntry, "by">;
