import { errorMessage } from "../../contract/error.ts";
import { LAYOUTS, type ColumnNames } from "../../contract/import-mapping.ts";
import { LIMITS } from "../../contract/limits.ts";
import { shapeOf } from "../../contract/parsing/json-shape.ts";
import { isObject, type JsonObject } from "../../contract/verdict.ts";
import { findColumns, missingColumns, NAME_COLUMNS, wordOf, type Places } from "./columns.ts";
import { importError, refuseFaults, refuseTooManyRows, type SheetRow } from "./comparison.ts";
import { SAMPLE_ROWS, type Outline, type Sheet } from "./layouts/sheet.ts";

/** Beyond this, further keys are data and not columns. */
const MOST_COLUMNS = 1000;
/** Python writes these where JSON has only null. A string is matched too, so that it is passed over whole. */
const STRING_OR_NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|$)|NaN|-?Infinity/gs;

export interface JsonRecord {
  where: string;
  value: JsonObject;
}

function refusePastLimits(json: string, where: string): void {
  const { isTooDeep, entries } = shapeOf(json);
  if (isTooDeep) throw importError(`${where} is nested more than ${LIMITS.jsonDepth} levels deep`);
  refuseTooManyRows(entries);
}

function parse(json: string): unknown {
  if (!/NaN|Infinity/.test(json)) return JSON.parse(json);
  return JSON.parse(json.replace(STRING_OR_NOT_A_NUMBER, (match) => (match.startsWith('"') ? match : "null")));
}

function parseLines(text: string): [string, unknown][] {
  const values: [string, unknown][] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    refuseTooManyRows(values.length + 1);
    refusePastLimits(line, `line ${index + 1}`);
    try {
      values.push([`line ${index + 1}`, parse(line.trim())]);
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
    value = parse(text);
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

/** The keys of all the objects, each in its first spelling. */
export function keysOf(objects: Iterable<JsonObject>): string[] {
  const keys = new Set<string>();
  for (const object of objects) for (const key in object) if (keys.size < MOST_COLUMNS) keys.add(key);
  const words = [...keys].map(wordOf);
  return [...keys].filter((_, place) => words.indexOf(words[place]!) === place);
}

export function outlineObjects(form: Outline["form"], objects: readonly JsonObject[]): Outline {
  const names = keysOf(objects);
  return { form, names, sample: objects.slice(0, SAMPLE_ROWS).map((row) => names.map((name) => jsonText(row[name]))) };
}

/** Makes rows of objects. Those with the same keys share one list of `names`. */
export function rowMaker(): (where: string, object: JsonObject) => SheetRow {
  const known = new Map<string, string[]>();
  return (where, object) => {
    const keys = Object.keys(object);
    const id = JSON.stringify(keys);
    if (!known.has(id)) known.set(id, keys);
    return { where, names: known.get(id)!, cells: Object.values(object).map(jsonText) };
  };
}

/** Each object is read by its own keys. One that lacks only its answer is read as if that were null. */
export function readJsonRecords(records: readonly JsonRecord[], given: ColumnNames): Sheet {
  if (records.length === 0) throw importError("the file has no comparisons");
  const names = keysOf(records.map(({ value }) => value));
  const places = findColumns(names, given, records[0]!.where);
  if (!places) throw importError(`${records[0]!.where}: ${missingColumns(names, given)}`, NAME_COLUMNS);
  const answers = LAYOUTS[places.layout].needs
    .filter((role) => !["left", "right", "image"].includes(role))
    .map((role) => names[places.of[role]!]!);
  const placeIn = (own: readonly string[], where: string): Places | null => {
    const absent = answers.filter((name) => !own.some((key) => wordOf(key) === wordOf(name)));
    return (
      findColumns(own, given, where, [places.layout]) ?? findColumns([...own, ...absent], given, where, [places.layout])
    );
  };
  const rowOf = rowMaker();
  const known = new Map<SheetRow["names"], Places | null>();
  const faults: string[] = [];
  const rows = records.flatMap(({ where, value }) => {
    const row = rowOf(where, value);
    if (!known.has(row.names)) known.set(row.names, placeIn(row.names, where));
    const own = known.get(row.names);
    if (!own) faults.push(`${where}: ${missingColumns(row.names, given)}`);
    return own ? { ...row, places: own } : [];
  });
  refuseFaults(faults, NAME_COLUMNS);
  return { names, places, rows, skipped: [] };
}
