import * as z from "zod";
import { goalSchema } from "../../contract/goal.ts";

export const goalProgressSchema = z.object({
  goal: goalSchema,
  met: z
    .enum(["certain", "likely"])
    .nullable()
    .describe("`certain`: no open answer can change the goal; `likely`: 95% of plausible answers keep it"),
  openPairs: z.int().describe("Abstained pairs"),
  openCycles: z.int(),
  decisive: z
    .object({ pairs: z.int(), cycles: z.int(), unplayed: z.int().describe("Waiting pairs, and images that never met") })
    .describe("The questions on which the goal still hangs"),
  deadHeat: z.boolean().describe("Images are level where the goal needs them apart"),
  pending: z.boolean().describe("A very large batch: these figures are from before the last votes"),
});
