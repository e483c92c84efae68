import type * as z from "zod";
import { errorMessage, isTiebreakError, TiebreakError } from "../contract/error.ts";
import { LIMITS } from "../contract/limits.ts";
import { describeIssue } from "../contract/parsing/parse-line.ts";
import { bytesUpTo } from "../exchange/bytes-up-to.ts";

/** Stored only as JSON or as a hash. A vote must not be refused for what was pasted into its note. */
const MAY_HOLD_NULL = ["note", "password", "current"];

/** PostgreSQL takes no text with a null character, and no system takes such a path. */
function refuseNull(key: string, value: unknown): unknown {
  if (typeof value !== "string" || !value.includes("\0") || MAY_HOLD_NULL.includes(key)) return value;
  throw new TiebreakError("invalid", "invalid", `${key}: must not hold a null character`);
}

export function readQuery({ url }: Request): Record<string, unknown> {
  return Object.fromEntries([...new URL(url).searchParams].map(([key, value]) => [key, refuseNull(key, value)]));
}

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
  const text = new TextDecoder().decode(bytes).trim() || "{}";
  try {
    return JSON.parse(text, text.includes("\\u0000") ? refuseNull : undefined);
  } catch (error) {
    if (isTiebreakError(error)) throw error;
    throw new TiebreakError("invalid", "not-json", `the body is not JSON: ${errorMessage(error)}`);
  }
}
