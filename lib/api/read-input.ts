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

/** Leaving off early must not cancel the body, or the connection would go before the refusal is sent. */
export async function* bodyOf({ body }: Request): AsyncIterable<Uint8Array> {
  const reader = body?.getReader();
  for (let chunk; (chunk = (await reader?.read())?.value);) yield chunk;
}

export async function readJson(request: Request, limit: number = LIMITS.bytesPerRequest): Promise<unknown> {
  const body = (request.body ?? []) as AsyncIterable<Uint8Array>;
  const bytes = await bytesUpTo(limit, "the body", body);
  try {
    return JSON.parse(new TextDecoder().decode(bytes).trim() || "{}");
  } catch (error) {
    throw new TiebreakError("invalid", "not-json", `the body is not JSON: ${errorMessage(error)}`);
  }
}
