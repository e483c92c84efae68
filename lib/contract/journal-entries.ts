import * as z from "zod";
import { sha256Schema } from "./rows.ts";

export const JOURNAL_VERSION = 1;
export const RESULTS = ["accepted", "sent back", "rejected"] as const;

/** What every line of review.jsonl has. */
export const entryBaseSchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  id: z.string(),
  by: z.string(),
  at: z.string(),
});

const cycleSchema = entryBaseSchema.extend({
  type: z.enum(["cycle-accepted", "cycle-reopened"]),
  images: z.array(sha256Schema).length(3),
  tasks: z.array(z.string()),
  note: z.string().optional(),
});

const signoffSchema = entryBaseSchema.extend({
  type: z.literal("signoff"),
  result: z.enum(RESULTS),
  subject: sha256Schema,
  chosen: z.array(z.object({ file: z.string(), sha256: sha256Schema })),
  open: z.object({ pairs: z.int(), cycles: z.int() }),
});

const reopenSchema = entryBaseSchema.extend({ type: z.literal("reopen") });

/** A line of review.jsonl: something that people decided, and that is no row of matches.jsonl. */
export const journalEntrySchema = z.discriminatedUnion("type", [cycleSchema, signoffSchema, reopenSchema]);

export type JournalEntry = z.infer<typeof journalEntrySchema>;
export type CycleEntry = z.infer<typeof cycleSchema>;
export type SignoffEntry = z.infer<typeof signoffSchema>;

type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, "version" | "id" | "at"> : never;

/** An entry before the folder gives it a version, an id and a time. */
export type NewJournalEntry = Unstamped<JournalEntry>;
