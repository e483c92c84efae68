import Papa from "papaparse";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { standingDecisions } from "./decisions.ts";

/** The library's own pattern misses a formula that has a second line, or a space before it. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** The byte-order mark is how Excel knows UTF-8. */
function csv(fields: string[], data: unknown[][]): string {
  // Text is quoted if a spreadsheet that splits at another separator could find a new cell in it.
  const quotes = (value: unknown): boolean => typeof value === "string" && /[;\t]/.test(value);
  return `\uFEFF${Papa.unparse([fields, ...data], { escapeFormulae: FORMULA, quotes })}\r\n`;
}

export function rankingCsv({ report }: Snapshot): string {
  const fields = ["rank", "file", "strength", "wins", "losses", "ties", "close_to_next", "sha256"] as const;
  return csv(
    [...fields],
    report.ranking.map((row) => fields.map((field) => row[field])),
  );
}

/** `import --votes` reads it back. */
export function decisionsCsv(snapshot: Snapshot): string {
  return csv(
    ["left", "right", "winner", "judge_said", "voter", "confidence", "criteria", "note", "at", "pair"],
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
  );
}
