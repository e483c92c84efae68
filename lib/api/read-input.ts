import type * as z from "zod";
import { errorMessage, TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { describeIssue } from "../contract/parse-line.ts";
import { bytesUpTo } from "../exchange/bytes-up-to.ts";

export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new TiebreakError("invalid", "invalid", describeIssue(parsed.error));
  return parsed.data;
}

export async function readJson(request: Request): Promise<unknown> {
  const body = (request.body ?? []) as AsyncIterable<Uint8Array>;
  const bytes = await bytesUpTo(LIMITS.bytesPerRequest, "the body", body);
  try {
    return JSON.parse(new TextDecoder().decode(bytes).trim() || "{}");
  } catch (error) {
    throw new TiebreakError("invalid", "not-json", `the body is not JSON: ${errorMessage(error)}`);
  }
}
