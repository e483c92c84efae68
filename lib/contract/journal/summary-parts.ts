import { namesItsRows } from "./names-its-rows.ts";
import type { Summary } from "./summary-entries.ts";

export type SummaryPart = Summary & { part?: [number, number] };

/** So that a line stays far below its limit. */
const PER_PART = { rows: 500, abstained: 2000 };

export function splitSummary({ rows, abstained }: Summary): SummaryPart[] {
  const length = Math.ceil(Math.max(rows.length / PER_PART.rows, abstained.length / PER_PART.abstained));
  return Array.from({ length }, (_, at) => ({
    rows: rows.slice(at * PER_PART.rows, (at + 1) * PER_PART.rows),
    abstained: abstained.slice(at * PER_PART.abstained, (at + 1) * PER_PART.abstained),
    ...(length > 1 && { part: [at + 1, length] }),
  }));
}

/** Null until the last part has come, or if one is missing. */
export function joinParts(parts: readonly SummaryPart[]): Summary | null {
  const [last, length] = parts.at(-1)?.part ?? [1, 1];
  if (last !== length || parts.length !== length) return null;
  const summary = { rows: parts.flatMap(({ rows }) => rows), abstained: parts.flatMap(({ abstained }) => abstained) };
  return namesItsRows(summary) ? summary : null;
}
