import * as z from "zod";

export const tagsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

export const taggedSchema = z.object({
  source: z.string().describe("The tag `model`, or else the file's name without its extension"),
  tags: tagsSchema.describe("From the image's item, a metadata file, and what its generator wrote into it"),
});
