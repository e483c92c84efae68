import * as z from "zod";
import { EXPORT_FORMATS } from "../../contract/export-formats.ts";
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

export type Uploaded = z.infer<typeof uploadedSchema>;
