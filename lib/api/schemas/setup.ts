import * as z from "zod";
import { setupSchema } from "../../contract/setup.ts";

export type { Setup } from "../../contract/setup.ts";

const { reviewers, goal, spotChecks, rule, lease } = setupSchema.shape;

export const setupChangeSchema = z
  .strictObject({
    reviewers: reviewers.nullish(),
    goal: goal.nullish(),
    spotChecks: spotChecks.nullish(),
    rule: rule.nullish(),
    lease: lease.nullish(),
  })
  .describe("What is left out stays as it is, and what is null is inherited again");

export const defaultsChangeSchema = setupChangeSchema.extend({
  folder: z
    .string()
    .max(1000)
    .default("")
    .transform((folder) =>
      folder
        .trim()
        .split(/[\\/]/)
        .filter((part) => part !== "" && part !== ".")
        .join("/"),
    )
    .describe("A path under the served directory, as in batches' names; without it, the whole server"),
});

export const setupViewSchema = z.object({
  own: setupSchema.partial().describe("What is set here"),
  inherited: setupSchema.describe("What holds where nothing is"),
});

export const defaultsSchema = z.object({
  server: setupViewSchema,
  folders: z.array(setupViewSchema.extend({ folder: z.string() })),
  parents: z.array(z.string()).describe("The folders that hold batches"),
});

export type SetupChange = z.infer<typeof setupChangeSchema>;
export type SetupView = z.infer<typeof setupViewSchema>;
export type Defaults = z.infer<typeof defaultsSchema>;
