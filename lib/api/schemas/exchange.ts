import * as z from "zod";
import { EXPORT_FORMATS } from "../../contract/export-formats.ts";
import { WINNER_MEANINGS } from "../../exchange/import/picks.ts";
import { batchSchema } from "./batch.ts";

const name = z.string().min(1).max(200);

export const exportQuerySchema = z.object({ format: z.enum(EXPORT_FORMATS).default("verdict") });

export const uploadQuerySchema = z.object({ name: name.optional().describe("For the new folder") });

export const uploadBodies = {
  "application/zip": z.file().describe("A zip of one or more batches, or of images alone"),
  "multipart/form-data": z.object({
    files: z
      .array(z.file())
      .min(1)
      .describe("One zip, or a folder's files, each with its path as its `filename`. The field may have any name"),
  }),
};

export const uploadedSchema = z.object({ batches: z.array(batchSchema) });

export const importQuerySchema = z.strictObject({
  votes: z.stringbool().optional().describe("Rows are people's votes, not a judge's looks"),
  left: name.optional().describe("The column with the left image"),
  right: name.optional().describe("The column with the right image"),
  winner: name.optional().describe("The column with the winner"),
  winnerIs: z.enum(WINNER_MEANINGS).optional().describe("For a winner such as `1` that is also an image's name"),
  judge: name.optional().describe("Who chose, where the file does not say"),
  encoding: name.optional().describe("UTF-8 by default"),
});

export const importBodies = {
  "text/csv": z.file().describe("A table whose header names the left image, the right image and the winner"),
  "application/x-ndjson": z.file().describe("One comparison a line, as an object with the same columns"),
  "application/json": z.array(z.looseObject({})).describe("A list of such objects, or a Label Studio export"),
};

export const importResultSchema = z.object({
  rows: z.int().describe("The file's rows, skipped ones included"),
  skipped: z.int(),
  added: z.object({ pairs: z.int(), looks: z.int(), rulings: z.int() }),
  changedRanking: z.int().describe("The looks that gave a pair its first result, or another"),
  keptAside: z.int().describe("The new looks that the ranking does not count. They are in `other-looks.jsonl`"),
  keptAsideBecause: z.object({
    decided: z.int().describe("The pair is already decided"),
    oneOrder: z.int().describe("Their judge has seen the pair in one order only"),
    noWinner: z.int().describe("Their judge does not pick the same winner in both orders"),
    cannotSettle: z.int().describe("With the earlier looks, the pair would not read as their judge means it"),
  }),
  overridden: z.int().describe("The new rulings that lie under a lead's"),
  abstained: z.int().describe("Of the file's pairs, those that now need people"),
  waiting: z.int().describe("Of the file's pairs, those with a look in one order only"),
  warnings: z.array(z.string()),
});

export type Uploaded = z.infer<typeof uploadedSchema>;
export type ImportQuery = z.input<typeof importQuerySchema>;
export type ImportResult = z.infer<typeof importResultSchema>;
