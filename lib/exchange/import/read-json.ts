import { errorMessage } from "../../contract/error.ts";
import { shapeOf } from "../../contract/json-shape.ts";
import { LIMITS } from "../../contract/limits.ts";
import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { detailsAt, findColumns, missingColumns, namesAt } from "./columns.ts";
import { importError, refuseFaults, refuseTooManyRows, type Columns, type Reading } from "./comparison.ts";

export interface JsonRecord {
  where: string;
  value: JsonObject;
}

function refusePastLimits(json: string, where: string): void {
  const { isTooDeep, entries } = shapeOf(json);
  if (isTooDeep) throw importError(`${where} is nested more than ${LIMITS.jsonDepth} levels deep`);
  refuseTooManyRows(entries);
}

function parseLines(text: string): [string, unknown][] {
  const values: [string, unknown][] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    refuseTooManyRows(values.length + 1);
    refusePastLimits(line, `line ${index + 1}`);
    try {
      values.push([`line ${index + 1}`, JSON.parse(line.trim())]);
    } catch (error) {
      throw importError(`line ${index + 1} is not JSON (${errorMessage(error)})`);
    }
  }
  return values;
}

function parseDocument(text: string): [string, unknown][] {
  refusePastLimits(text, "the file");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw importError(
      `the file is neither JSON nor one JSON object a line (${errorMessage(error).replace(/\s+/g, " ")})`,
    );
  }
  const entries: unknown[] = Array.isArray(value) ? value : [value];
  refuseTooManyRows(entries.length);
  return entries.map((entry, index) => [`entry ${index + 1}`, entry]);
}

/** The objects of JSON Lines, of a JSON list, or the one that is the whole file. */
export function jsonRecords(text: string): JsonRecord[] {
  const trimmed = text.trim();
  const isLines = /^\{[^\n]*\}[^\S\n]*\n/.test(trimmed);
  return (isLines ? parseLines(text) : parseDocument(trimmed)).map(([where, value]) => {
    if (!isObject(value)) throw importError(`${where} is not a JSON object`);
    return { where, value };
  });
}

/** Names and picks may be numbers. */
export function jsonText(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value).trim();
}

export function readRecords(records: readonly JsonRecord[], given: Partial<Columns>): Reading {
  let columns: Columns | undefined;
  const faults: string[] = [];
  const comparisons = records.flatMap(({ where, value }) => {
    const names = Object.keys(value);
    const places = findColumns(names, given, where);
    if (!places) {
      faults.push(`${where}: ${missingColumns(names, given)}`);
      return [];
    }
    columns ??= namesAt(names, places);
    const at = (place: number): string => (place < 0 ? "" : jsonText(value[names[place]!]));
    const [left, right, winner, by] = [at(places.left), at(places.right), at(places.winner), at(places.by)];
    return [{ where, left, right, winner, by, details: detailsAt(places, at) }];
  });
  refuseFaults(columns ? faults : faults.slice(0, 1));
  if (!columns) throw importError("the file has no comparisons");
  return { columns, comparisons, skipped: [] };
}
