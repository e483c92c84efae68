import * as z from "zod";

export const briefingSchema = z.object({
  brief: z.string().describe("Markdown"),
  references: z.array(
    z.object({
      file: z.string(),
      label: z.string(),
      url: z.string().describe("Takes `?size=` as a task's images do"),
      width: z.int().describe("0 if it cannot be shown"),
      height: z.int(),
    }),
  ),
  request: z
    .object({ round: z.int().describe("The round in which it was made"), text: z.string() })
    .nullable()
    .describe("What should change, if the last sign-off sent the batch back"),
});

export type Briefing = z.infer<typeof briefingSchema>;
