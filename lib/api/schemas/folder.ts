import * as z from "zod";
import { folderPath } from "../../contract/batch-name.ts";

/** The start of batches' names, as in `acme/posters`. */
export const folderSchema = z
  .string()
  .max(1000)
  .overwrite(folderPath)
  .refine((folder) => !/\p{Cc}|(^|\/)\.\.(\/|$)/u.test(folder), "must be a path under the served directory");

export const folderWarningsSchema = z.array(z.string()).optional().describe("Only if the folder is not there");
