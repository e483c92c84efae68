import * as z from "zod";
import { sha256Schema } from "../rows.ts";
import { entryBaseSchema } from "./entry-base.ts";

const sideSchema = z.enum(["left", "right"]);

/** Votes that an import brought on two images, which were shown in this order. */
export const votesEntrySchema = entryBaseSchema.extend({
  type: z.literal("votes"),
  images: z.tuple([sha256Schema, sha256Schema]),
  /** `voter` is absent where the file named nobody. Such votes are the entry's author's. */
  votes: z.array(z.object({ winner: sideSchema.nullable(), voter: z.string().optional() })),
  /** The voters whose earlier votes on the pair no longer count. */
  revises: z.array(z.string()).optional(),
});

export type VotesEntry = z.infer<typeof votesEntrySchema>;
