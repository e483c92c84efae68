import * as z from "zod";
import { goalSchema } from "./goal.ts";

const DAY_SECONDS = 24 * 60 * 60;

/** How a batch is reviewed. Each part is set for the server, a folder or the batch, and the nearest holds. */
export const setupSchema = z.object({
  reviewers: z.union([z.literal("everyone"), z.array(z.string().max(100))]).describe("People's ids"),
  goal: goalSchema,
  spotChecks: z.number().min(0).max(0.5).describe("The share of questions that check a pair which the judge decided"),
  rule: z
    .enum(["one", "agreement", "agreement-on-goal"])
    .describe("One vote a question; two that agree; or two that agree where the question decides the goal"),
  lease: z.int().min(1).max(DAY_SECONDS).describe("Seconds until an unanswered task may go to somebody else"),
});

export type Setup = z.infer<typeof setupSchema>;
