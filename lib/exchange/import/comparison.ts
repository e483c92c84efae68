import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";

const FAULTS_LISTED = 5;
const SHOWN_LENGTH = 80;

/** One row of an imported file, as it was written. */
export interface Comparison {
  /** "line 7", or "task 3". */
  where: string;
  left: string;
  right: string;
  winner: string;
  /** Who chose, or empty. */
  by: string;
  /** Absent where the row has none. */
  details?: Details;
}

/** The cells that a row may have beside its answer. */
export type Details = Partial<Record<"confidence" | "criteria" | "note" | "at", string>>;

export interface Columns {
  left: string;
  right: string;
  winner: string;
}

/** A row that says nothing about a pair, and is reported. */
export interface Skipped {
  where: string;
  cause: string;
}

/** What a reader makes of a file. Every row with content is in one of the two lists. */
export interface Reading {
  columns: Columns;
  comparisons: Comparison[];
  skipped: Skipped[];
}

/** A value from the file, for a message. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > SHOWN_LENGTH ? `${value.slice(0, SHOWN_LENGTH)}…` : value);
}

export function importError(message: string): TiebreakError {
  return new TiebreakError("unreadable", "import-unreadable", `${message}. Nothing was imported.`);
}

/** Refuses the whole file if any row is at fault. */
export function refuseFaults(faults: readonly string[]): void {
  if (faults.length === 0) return;
  const more = faults.length > FAULTS_LISTED ? [`and ${faults.length - FAULTS_LISTED} more`] : [];
  throw importError([...faults.slice(0, FAULTS_LISTED), ...more].join("; "));
}

export function refuseTooManyRows(count: number): void {
  if (count <= LIMITS.rowsPerImport) return;
  throw new TiebreakError("too-large", "too-large", `the file has more than ${LIMITS.rowsPerImport} rows`);
}
