import * as z from "zod";
import { CONFIDENCES } from "./rubric.ts";

export const sha256Schema = z.string().length(64, "must be a SHA-256 digest, of 64 characters");
const sideSchema = z.enum(["a", "b"]);
const imageRefSchema = z.object({ file: z.string(), sha256: sha256Schema });
const tokensSchema = z.object({ input: z.number(), output: z.number() });
const shownSchema = z.tuple([sideSchema, sideSchema]);

/** A row of pairs.jsonl. Lines are never rewritten, so keys that the schemas drop stay in the file. */
export const pairRowSchema = z.object({
  pair: z.string().min(1),
  a: imageRefSchema,
  b: imageRefSchema,
  orders: z.object({ "1": shownSchema, "2": shownSchema }).optional(),
  images: z.object({ "1": z.string(), "2": z.string() }).nullish().catch(null),
  at: z.string().nullish().catch(null),
});

/** What makes a row of matches.jsonl people's, and not a look. */
export const reviewMarkSchema = z.looseObject({
  id: z.string().optional(),
  action: z.enum(["rule", "withdraw", "restate"]),
  /** The question whose answer this is; a pair can be ruled alone, and as part of several cycles. */
  question: z.string().optional(),
  /** The tasks whose votes decided it. */
  tasks: z.array(z.string()).optional(),
  voters: z.array(z.string()).optional(),
  /** The ids of the accounts that decided it, since a name may pass to somebody else. */
  accounts: z.array(z.string()).optional().catch(undefined),
  /** When it was decided, in UTC and to the millisecond. */
  answered: z.string().optional().catch(undefined),
  /** A vote was changed after its reviewer had seen the file names and the judge's looks. */
  after_reveal: z.boolean().optional().catch(undefined),
  /** The ids of rulings that are undone. The row itself puts back what stood before them. */
  retracts: z.array(z.string()).optional(),
  /** The judge had decided this pair, and it was drawn at random. */
  spot_check: z.boolean().optional(),
  /** The imported votes that decided it. */
  imported: z.object({ a: z.int(), b: z.int(), tie: z.int() }).optional().catch(undefined),
  both_bad: z.boolean().optional(),
  note: z.string().optional(),
});

/** A row of matches.jsonl. Only `pair`, `order` and `winner` bear on the ranking, so only they can spoil a row. */
export const matchRowSchema = z.object({
  pair: z.string().min(1),
  order: z.enum(["1", "2"]),
  pick: z.enum(["1", "2", "tie"]).optional().catch(undefined),
  winner: sideSchema.nullable(),
  winner_sha256: z.string().nullish().catch(null),
  confidence: z.enum(CONFIDENCES).nullish().catch(null),
  criteria: z.array(z.string()).nullish().catch(null),
  judge: z.string().nullish().catch(null),
  at: z.string().nullish().catch(null),
  /** The judge's own words. */
  reason: z.string().optional().catch(undefined),
  /** Which prompt a model was given. */
  prompt_version: z.string().optional().catch(undefined),
  tokens: tokensSchema.optional().catch(undefined),
  /** The row is no look itself, but the majority of this many, which are in other-looks.jsonl. */
  stands_for: z.int().optional().catch(undefined),
  review: reviewMarkSchema.optional(),
});

export type Side = z.infer<typeof sideSchema>;
export type Order = "1" | "2";
export type Confidence = (typeof CONFIDENCES)[number];
export type ImageRef = z.infer<typeof imageRefSchema>;
export type Tokens = z.infer<typeof tokensSchema>;
export type PairRow = z.infer<typeof pairRowSchema>;
export type ReviewMark = z.infer<typeof reviewMarkSchema>;
export type MatchRow = z.infer<typeof matchRowSchema>;
