import * as z from "zod";
import { sha256Schema } from "../../contract/rows.ts";
import { batchSchema } from "./batch.ts";
import { folderSchema } from "./folder.ts";

const nameSchema = folderSchema
  .refine((name) => name !== "", "must name the batch")
  .describe("The batch's path under the served directory, such as acme/fox");

const imageSchema = z.object({ file: z.string(), sha256: sha256Schema });

export const pushSchema = z.object({
  name: nameSchema,
  files: z
    .array(imageSchema.extend({ size: z.int().min(0) }))
    .describe("Every file of the folder by its path in it, with the records under `artwright/`"),
});

export const pushAnswerSchema = z.object({
  missing: z.array(z.string()).describe("The hashes of the files to send, before making this request again"),
  pushed: z
    .object({
      batch: batchSchema,
      added: z.object({ files: z.int(), pairs: z.int(), looks: z.int() }),
      warnings: z.array(z.string()),
    })
    .nullable()
    .describe("Null while files are missing"),
});

export const pushedFileQuerySchema = z.object({ name: nameSchema });

export const recordSchema = z.object({
  batch: batchSchema,
  pairs: z.string().describe("The text of pairs.jsonl, and so for the next four"),
  matches: z.string(),
  otherLooks: z.string(),
  journal: z.string(),
  verdict: z.string(),
  images: z.array(imageSchema).describe("Those that count"),
  references: z.array(imageSchema.extend({ label: z.string() })),
});
