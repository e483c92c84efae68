import { TiebreakError } from "../../contract/error.ts";
import type { ColumnNames, Layout, Remedy } from "../../contract/import-mapping.ts";
import { LIMITS } from "../../contract/limits.ts";

const FAULTS_LISTED = 5;
const SHOWN_LENGTH = 80;

/** Two images and a winner, as an imported file has them. A row of counts or of ranks gives several. */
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
  /** It is one of several that its row counts, and so a vote of its own whoever is named. */
  isCounted?: true;
}

/** The cells that a row may have beside its answer. */
export type Details = Partial<Record<"confidence" | "criteria" | "note" | "at", string>>;

/** A row that says nothing about a pair, and is reported. */
export interface Skipped {
  where: string;
  cause: string;
}

/** A line of a table, or an object of JSON. */
export interface SheetRow {
  where: string;
  names: readonly string[];
  cells: readonly string[];
}

/** What a reader makes of a file. Every row with content is in one of the two lists. */
export interface Reading {
  /** In every layout but `sides`, the winner is `left`, `right` or `tie`, and the file does not say what was shown first. */
  layout: Layout;
  columns: ColumnNames;
  comparisons: Comparison[];
  skipped: Skipped[];
  /** The names of all the file's columns. */
  names: readonly string[];
  /** By their `where`, for the cells that say which prompt a comparison is about. */
  rows: Map<string, SheetRow>;
}

/** A setting that would mend a fault, and how a command's user is told of it. */
export interface Hint {
  remedy: Remedy;
  text: string;
}

/** A value from the file, for a message. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > SHOWN_LENGTH ? `${value.slice(0, SHOWN_LENGTH)}…` : value);
}

/** The details hold the cause without the hint, for a page, which has fields where a command has flags. */
export function importError(cause: string, hint?: Hint): TiebreakError {
  const message = `${cause}${hint ? `; ${hint.text}` : ""}. Nothing was imported.`;
  return new TiebreakError("unreadable", "import-unreadable", message, hint && { cause, remedy: hint.remedy });
}

/** Refuses the whole file if any row is at fault. */
export function refuseFaults(faults: readonly string[], hint?: Hint): void {
  if (faults.length === 0) return;
  const more = faults.length > FAULTS_LISTED ? [`and ${faults.length - FAULTS_LISTED} more`] : [];
  throw importError([...faults.slice(0, FAULTS_LISTED), ...more].join("; "), hint);
}

export function refuseTooManyRows(count: number, what: string = "rows"): void {
  if (count <= LIMITS.rowsPerImport) return;
  throw new TiebreakError("too-large", "too-large", `the file has more than ${LIMITS.rowsPerImport} ${what}`);
}
