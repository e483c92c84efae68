import * as z from "zod";
import { folderSchema } from "./folder.ts";

const name = z.string().min(1).max(200);

export const studyImagesQuerySchema = z.strictObject({
  folder: folderSchema.default("").describe("The study's folder, new or not; by default the served directory itself"),
  generated: z
    .stringbool()
    .optional()
    .describe("Group by the prompt that is written in each PNG, and not by file name"),
  prompts: folderSchema.optional().describe("The path of the table among the files; by default `prompts.csv`"),
  model: name.optional().describe("The one model that made all the images"),
  encoding: name.optional().describe("The table's; UTF-8 by default"),
});

export const studyImagesBodies = {
  "multipart/form-data": z.object({
    files: z.array(z.file()).min(1).describe("Each with its path as its `filename`, such as `alpha/001.png`"),
  }),
};

export const gatheredSchema = z.object({
  folder: z.string(),
  batches: z.int().describe("In the whole study"),
  added: z.object({ batches: z.int(), images: z.int(), references: z.int() }),
  sources: z.array(
    z.object({
      source: z.string(),
      images: z.int(),
      lacks: z.int().describe("In how many batches it has no image"),
      missing: z.array(z.string()).describe("The first 100 of those"),
    }),
  ),
  warnings: z.array(z.string()),
});

export type StudyImagesQuery = z.input<typeof studyImagesQuerySchema>;
export type Gathered = z.infer<typeof gatheredSchema>;
