import * as z from "zod";

export const imageQuerySchema = z.object({
  size: z.enum(["thumb", "view", "full"]).default("view").describe("At most 480 px, at most 2,048 px, or every pixel"),
});
