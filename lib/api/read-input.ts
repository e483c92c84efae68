import type * as z from "zod";
import { errorMessage, TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { describeIssue } from "../contract/parse-line.ts";

export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new TiebreakError("invalid", "invalid", describeIssue(parsed.error));
  return parsed.data;
}

/** Stops reading at the limit, whatever length the request claims. */
export async function readJson(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LIMITS.bytesPerRequest) {
      throw new TiebreakError("too-large", "too-large", `the body is over ${LIMITS.bytesPerRequest} bytes`);
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)).trim() || "{}");
  } catch (error) {
    throw new TiebreakError("invalid", "not-json", `the body is not JSON: ${errorMessage(error)}`);
  }
}
