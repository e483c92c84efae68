import Papa from "papaparse";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { standingDecisions } from "./decisions.ts";

/** The library's own pattern misses a formula that has a second line, or a space before it. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

export interface Table {
  fields: readonly string[];
  rowsOf(snapshot: Snapshot): unknown[][];
}

export function csvLines(rows: unknown[][]): string {
  // Text is quoted if a spreadsheet that splits at another separator could find a new cell in it.
  const quotes = (value: unknown): boolean => typeof value === "string" && /[;\t]/.test(value);
  return rows.length === 0 ? "" : `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes })}\r\n`;
}

/** The byte-order mark is how Excel knows UTF-8. */
export function csvHeader(fields: readonly string[]): string {
  return `\uFEFF${csvLines([[...fields]])}`;
}

export function csvOf({ fields, rowsOf }: Table, snapshot: Snapshot): string {
  return csvHeader(fields) + csvLines(rowsOf(snapshot));
}

const RANKING_FIELDS = ["rank", "file", "strength", "wins", "losses", "ties", "close_to_next", "sha256"] as const;

export const RANKING: Table = {
  fields: RANKING_FIELDS,
  rowsOf: ({ report }) => report.ranking.map((row) => RANKING_FIELDS.map((field) => row[field])),
};

/** `import --votes` reads it back. */
export const DECISIONS: Table = {
  fields: ["left", "right", "winner", "judge_said", "voter", "confidence", "criteria", "note", "at", "pair"],
  rowsOf: (snapshot) =>
    standingDecisions(snapshot).map(({ left, right, winner, judge, by, ruling, pair }) => [
      left.file,
      right.file,
      winner,
      judge,
      by,
      ruling.confidence,
      ruling.criteria?.join(", "),
      ruling.review.note,
      ruling.at,
      pair.pair,
    ]),
};
