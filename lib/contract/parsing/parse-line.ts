import type * as z from "zod";
import { errorMessage } from "../error.ts";

type ParsedLine<Row> = { row: Row; cause?: undefined } | { row?: undefined; cause: string };

/** Names the first thing that a schema found wrong, and where. */
export function describeIssue(error: z.core.$ZodError): string {
  const [issue] = error.issues;
  if (!issue) return "invalid input";
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message;
}

export function parseLine<Row>(line: string, schema: z.ZodType<Row>): ParsedLine<Row> {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    return { cause: `not JSON (${errorMessage(error)})` };
  }
  const parsed = schema.safeParse(value);
  return parsed.success ? { row: parsed.data } : { cause: describeIssue(parsed.error) };
}
