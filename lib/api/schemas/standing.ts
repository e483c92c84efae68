import * as z from "zod";
import { ACTIONS, STAGES } from "../../standing/stage.ts";

export const stageSchema = z.enum(STAGES).describe("Where the batch stands");

export const blindStandingSchema = z.object({
  stage: stageSchema,
  headline: z.string().describe("The same in one sentence, which names no image"),
  next: z
    .object({ action: z.enum(ACTIONS), label: z.string() })
    .nullable()
    .describe("What to do next; null once the batch is done with"),
});

export const objectionSchema = z.object({
  code: z.string(),
  message: z.string(),
  image: z.string().optional().describe("The hash of the image that it is about"),
});
