import * as z from "zod";
import { RENDITION_SIZES } from "../../contract/renditions.ts";

export const imageQuerySchema = z.object({
  size: z
    .enum(RENDITION_SIZES)
    .default("view")
    .describe("At most 480, 1,024 or 2,048 px, every pixel, or the file's own compressed pixels without its metadata"),
});
