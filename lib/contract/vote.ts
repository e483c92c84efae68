import * as z from "zod";
import { LIMITS } from "./limits.ts";
import { CONFIDENCES } from "./rubric.ts";

export const PICKS = ["left", "right", "tie", "neither"] as const;

export const remarksSchema = z.object({
  confidence: z.enum(CONFIDENCES).nullish(),
  criteria: z.array(z.string().max(100)).max(20).nullish(),
  note: z.string().max(LIMITS.noteLength).nullish(),
});

/** A reviewer's answer to a task: `pick` for a pair; `order` or `accept` for a cycle. */
export const voteSchema = remarksSchema
  .extend({
    pick: z.enum(PICKS).optional().describe("`neither` says that both are bad, and counts as a tie"),
    order: z
      .array(z.int().min(0).max(2))
      .refine((order) => order.length === 3 && new Set(order).size === 3, "must hold 0, 1 and 2, once each")
      .optional()
      .describe("Positions in the task, best first"),
    accept: z.literal(true).optional().describe("It is a true cycle"),
  })
  .refine(
    ({ pick, order, accept }) => [pick, order, accept].filter((answer) => answer !== undefined).length === 1,
    "a vote has exactly one of pick, order and accept",
  );

export type Remarks = z.infer<typeof remarksSchema>;
export type Vote = z.infer<typeof voteSchema>;
