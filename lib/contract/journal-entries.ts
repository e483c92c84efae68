import * as z from "zod";
import { entryBaseSchema } from "./entry-base.ts";
import { evidenceEntrySchema } from "./evidence-entries.ts";
import { goalSchema } from "./goal.ts";
import { sha256Schema } from "./rows.ts";
import { assessmentEntrySchema, reopenEntrySchema, rosterEntrySchema, signoffEntrySchema } from "./signoff-entries.ts";
import { rulingEntrySchema, summaryEntrySchema } from "./summary-entries.ts";

const cycleSchema = entryBaseSchema.extend({
  type: z.enum(["cycle-accepted", "cycle-reopened"]),
  images: z.array(sha256Schema).length(3),
  tasks: z.array(z.string()),
  note: z.string().optional(),
});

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
  goalEntrySchema,
  evidenceEntrySchema,
  rosterEntrySchema,
  assessmentEntrySchema,
  signoffEntrySchema,
  reopenEntrySchema,
  summaryEntrySchema,
  rulingEntrySchema,
]);

export type JournalEntry = z.infer<typeof journalEntrySchema>;
export type GoalEntry = z.infer<typeof goalEntrySchema>;
export type CycleEntry = z.infer<typeof cycleSchema>;

type Unstamped<Entry, Keys extends string> = Entry extends unknown ? Omit<Entry, Keys> : never;

/** An entry before the folder gives it a version, an id and a time. */
export type NewJournalEntry = Unstamped<JournalEntry, "version" | "id" | "at">;

/** The same, before it is known whose it is. */
export type UnsignedEntry = Unstamped<NewJournalEntry, "by">;
