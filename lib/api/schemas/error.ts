import * as z from "zod";

export const errorSchema = z.object({
  error: z.looseObject({
    code: z.string().describe("What a program can tell the cause by"),
    message: z.string().describe("The cause, for a person"),
  }),
});
