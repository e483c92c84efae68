import * as z from "zod";
import { candidateSchema } from "./evidence.ts";
import { deadHeatSchema, imageUrlSchema } from "./game.ts";

const rankingRowSchema = z.object({
  rank: z.int(),
  file: z.string(),
  sha256: z.string(),
  strength: z.number(),
  wins: z.int(),
  losses: z.int(),
  ties: z.int(),
  close_to_next: z.boolean().nullable(),
  image: imageUrlSchema,
  id: z.string().nullable().describe("The item's letter in verdict.json"),
  missing: z.boolean().describe("No file in the folder has this hash"),
  judge_rank: z.int().describe("Its rank by the judge's looks alone"),
  fit: z.string().nullable().describe("The verdict of its row in `fit`"),
});

export const rankingSchema = z.object({
  ranking: z.array(rankingRowSchema),
  games: z.int(),
  abstained: z.array(z.object({ pair: z.string(), files: z.tuple([z.string(), z.string()]), reason: z.string() })),
  cycles: z.array(
    z.object({
      files: z.array(z.string()),
      ranks: z.array(z.int()),
      asked: z.boolean().describe("People have ordered or accepted it"),
    }),
  ),
  cycle_count: z.int(),
  top_in_cycle: z.boolean(),
  note: z.string(),
  caveat: z.string().optional().describe("For a folder with only a verdict: what that leaves unknown"),
  dead_heat: deadHeatSchema,
  waiting: z.int().describe("Pairs that the judge has seen in one order at most"),
  leaders: z.string().describe("Who leads and how firmly, in the sentence that the report has too"),
  cut: z
    .object({ rank: z.int().describe("The last rank above the line"), places: z.int(), settled: z.boolean() })
    .nullable()
    .describe("The line that the goal draws through the ranking"),
  uncompared: z.array(candidateSchema).describe("The images that count, and have been compared with no other"),
  subject: z.string(),
  problems: z.array(z.string()).describe("What `verdict validate` finds"),
  warnings: z.array(z.string()).describe("Lines and images that could not be used"),
});

export type RankingRow = z.infer<typeof rankingRowSchema>;
export type Ranking = z.infer<typeof rankingSchema>;
