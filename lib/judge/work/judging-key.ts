import * as z from "zod";
import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { definedOnly } from "../../folder/projection/amend.ts";
import { checkSchema } from "../answers.ts";

/** The key `judging` of verdict.json: what the next run must know of this one. Images go by the start of their hashes. */
const judgingSchema = z.object({
  /** The loose files that the batch had when the judge first came to it. They were left out on purpose. */
  left_out: z.array(z.string()).optional().catch(undefined),
  /** The images that came after the judge had finished. Each new pair has one of them. */
  new: z.array(z.string()).optional().catch(undefined),
  /** The last run ended before the judge had finished, so people need not wait for it. */
  stopped: z.boolean().optional().catch(undefined),
  looks_per_image: z.number().optional().catch(undefined),
  /** The checks, and the start of the hash of the brief that they came from. */
  checks: z
    .object({ brief: z.string(), list: z.array(checkSchema) })
    .optional()
    .catch(undefined),
});

type Judging = z.infer<typeof judgingSchema>;

export function judgingOf(verdict: JsonObject | null): Judging {
  return judgingSchema.safeParse(verdict?.judging).data ?? {};
}

export function withJudging(verdict: JsonObject, change: Judging): JsonObject {
  return { ...verdict, judging: definedOnly({ ...(isObject(verdict.judging) && verdict.judging), ...change }) };
}
