import * as z from "zod";

/** What the lead needs settled. */
export const goalSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("winner") }),
  z.object({ kind: z.literal("top"), k: z.int().min(1) }),
  z.object({ kind: z.literal("everything") }),
]);

export type Goal = z.infer<typeof goalSchema>;

export const DEFAULT_GOAL: Goal = { kind: "winner" };
