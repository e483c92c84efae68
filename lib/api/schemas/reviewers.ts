import * as z from "zod";
import { CONFIDENCES } from "../../contract/rubric.ts";
import { voteSchema } from "../../contract/vote.ts";

export const reviewersSchema = z.object({
  reviewers: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      excluded: z.boolean(),
      removed: z.boolean(),
      votes: z.int(),
      seconds: z.number().nullable().describe("The median time for a vote"),
      left: z.int(),
      right: z.int(),
      leans: z.enum(["left", "right"]).nullable().describe("Set where chance would give such a lean 1 time in 100"),
      compared: z.int().describe("Others' votes on the same questions"),
      agreed: z.int().describe("Those of them that say the same"),
    }),
  ),
  alpha: z.number().nullable().describe("Krippendorff's alpha, nominal, without the excluded"),
  sharedPairs: z.int().describe("Pairs with two or more votes"),
});

export const exclusionSchema = z.object({
  name: z.string(),
  excluded: z.boolean(),
  votes: z.int().describe("Votes set aside or brought back"),
  waiting: z.int().describe("Batches that keep their rulings until they are reopened, or can be written"),
});

const rowSchema = z.object({
  shown: z.array(z.int()).describe("Positions in `images`, as they were shown"),
  winner: z.int().nullable(),
  by: z.string().nullable(),
  confidence: z.enum(CONFIDENCES).nullable(),
  criteria: z.array(z.string()),
  note: z.string().nullable(),
});

const disagreementSchema = z.object({
  batch: z.object({
    id: z.string(),
    name: z.string(),
    kind: z.string(),
    brief: z.string(),
    criteria: z.array(z.string()),
  }),
  state: z.enum(["disputed", "split", "settled"]).describe("`disputed` waits for a lead, `split` for a third vote"),
  kind: z.enum(["pair", "cycle"]),
  images: z.array(
    z.object({
      sha256: z.string(),
      file: z.string(),
      url: z.string(),
      width: z.int(),
      height: z.int(),
      frames: z.int().optional(),
    }),
  ),
  votes: z.array(
    z.object({
      by: z.string(),
      at: z.string(),
      excluded: z.boolean(),
      vote: voteSchema.describe("By the positions in `images`"),
    }),
  ),
  looks: z.array(rowSchema),
  rulings: z.array(rowSchema),
  acceptedBy: z.string().nullable(),
});

export const disagreementsSchema = z.object({
  disagreements: z.array(disagreementSchema).describe("The first 100"),
  counts: z.object({ disputed: z.int(), split: z.int(), settled: z.int() }),
});

export type Reviewers = z.infer<typeof reviewersSchema>;
export type Exclusion = z.infer<typeof exclusionSchema>;
export type Disagreement = z.infer<typeof disagreementSchema>;
export type Disagreements = z.infer<typeof disagreementsSchema>;
