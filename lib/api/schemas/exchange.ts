import * as z from "zod";
import { EXPORT_FORMATS, STUDY_FORMATS } from "../../contract/export-formats.ts";
import { batchSchema } from "./batch.ts";
import { folderSchema } from "./folder.ts";

const name = z.string().min(1).max(200);

const peopleOnly = z.stringbool().optional().describe("Leave out the pairs that only the judge decided");

export const exportQuerySchema = z.object({ format: z.enum(EXPORT_FORMATS).default("verdict"), peopleOnly });

export const studyExportQuerySchema = z.strictObject({
  folder: folderSchema.default("").describe("The study's folder; by default every batch"),
  format: z.enum(STUDY_FORMATS),
  peopleOnly,
});

export const uploadQuerySchema = z.object({
  name: name.optional().describe("For the new folder"),
  encoding: name.optional().describe("Of the names in a zip that are not UTF-8, such as `cp866`; `cp437` by default"),
});

export const uploadBodies = {
  "application/zip": z.file().describe("A zip of one or more batches, or of images alone"),
  "multipart/form-data": z.object({
    files: z
      .array(z.file())
      .min(1)
      .describe("One zip, or a folder's files, each with its path as its `filename`. The field may have any name"),
  }),
};

export const uploadedSchema = z.object({ batches: z.array(batchSchema), warnings: z.array(z.string()) });

export type Uploaded = z.infer<typeof uploadedSchema>;
