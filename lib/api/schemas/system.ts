import * as z from "zod";

export const readySchema = z.object({
  checks: z.object({ database: z.boolean(), folders: z.boolean() }),
  ok: z.literal(true),
});

export const systemSchema = z.object({
  version: z.string(),
  node: z.string(),
  host: z.string().describe("The machine that answered"),
  startedAt: z.string(),
  database: z.object({
    kind: z.enum(["SQLite", "PostgreSQL"]),
    version: z.string(),
    place: z.string(),
    bytes: z.number(),
  }),
  disks: z.array(
    z.object({ folders: z.array(z.string()), freeBytes: z.number(), totalBytes: z.number(), low: z.boolean() }),
  ),
  missing: z.array(z.string()).describe("The folders that cannot be reached"),
});

const sizeSchema = z.object({
  bytes: z.number(),
  complete: z.boolean().describe("False if not all could be counted, so that there is at least this much"),
});

export const diskUseSchema = z.object({
  served: sizeSchema.describe("All in the served folders"),
  archived: sizeSchema.describe("Of that, the archived batches"),
  uploads: sizeSchema.describe("Of that, uploads and pushes that were given up over a day ago"),
  data: sizeSchema.describe("All in the data directory"),
  copies: sizeSchema.describe("Of that, what upgrades and restores have kept"),
  renditions: sizeSchema.describe("Of that, the images as pages get them"),
  results: sizeSchema.describe("Of that, the fits of large batches"),
});

export const clearRequestSchema = z.strictObject({ what: z.enum(["renditions", "results", "uploads"]) });

export const clearedSchema = z.object({ bytes: z.number().describe("How much was removed") });

export type System = z.infer<typeof systemSchema>;
export type DiskUse = z.infer<typeof diskUseSchema>;
export type Clearable = z.infer<typeof clearRequestSchema>["what"];
export type Cleared = z.infer<typeof clearedSchema>;
