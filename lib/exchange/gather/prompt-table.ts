import { isImageName } from "../../contract/image-name.ts";
import { LIMITS } from "../../contract/limits.ts";
import { headedRows, tagName } from "../../contract/parsing/headed-table.ts";
import { tagsIn, type Tags } from "../../contract/tags.ts";
import { importError, refuseFaults, refuseTooManyRows } from "../import/comparison.ts";
import { textOf } from "../import/read-comparisons.ts";
import { jsonRecords, jsonText } from "../import/read-json.ts";

/** Each list is tried in its order. */
const NAMES = ["file_name", "filename", "file", "image_name", "name", "prompt_id", "id", "image", "key", "index"];
const PROMPTS = ["prompt", "prompts", "caption", "instruction", "brief", "text"];
const REFERENCE = /^((source|input|reference|ref)_?(image|file)s?|references?|refs?)_?\d*$/;
/** These may as well say where a prompt came from, so they count only where they name an image. */
const PERHAPS_REFERENCE = /^(source|input|original)$/;

/** One row of the table of prompts. */
export interface PromptRow {
  where: string;
  /** Of its images, as the cell has it. Empty if the table has no such column. */
  name: string;
  text: string;
  /** Its source images, as the cells have them. */
  references: string[];
  tags: Tags;
}

interface Cells {
  where: string;
  cells: Record<string, unknown>;
}

function cellsOf(text: string): Cells[] {
  if (/^\s*(\{\s*"|\[\s*\{)/.test(text)) {
    return jsonRecords(text).map(({ where, value }) => ({
      where,
      cells: Object.fromEntries(Object.entries(value).map(([key, cell]) => [tagName(key), cell])),
    }));
  }
  const rows = headedRows(text, (names) => PROMPTS.some((name) => names.includes(name)), LIMITS.rowsPerImport + 1);
  refuseTooManyRows(rows?.length ?? 0);
  refuseFaults((rows ?? []).flatMap(({ line, fault }) => (fault ? `line ${line} of the prompts: ${fault}` : [])));
  return (rows ?? []).map(({ line, cells }) => ({ where: `line ${line}`, cells }));
}

/** A cell may hold several names, between bars or semicolons. */
function namesIn(cell: unknown): string[] {
  const names = [cell].flat().flatMap((value) => jsonText(value).split(/(?<=\.\w{3,4})\s*[|;,]/));
  return names.map((name) => name.trim()).filter(Boolean);
}

/** Reads a table, JSON Lines or a JSON list. Every column without another meaning gives the batch a tag. */
export function readPromptTable(bytes: Uint8Array, encoding?: string): PromptRow[] {
  const rows = cellsOf(textOf(bytes, encoding));
  const columns = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
  const [name = "", prompt] = [NAMES, PROMPTS].map((wanted) => wanted.find((column) => columns.includes(column)));
  if (prompt === undefined) {
    throw importError(
      "the table of prompts has no rows under a column called prompt; its header may be file_name,prompt,category",
    );
  }
  const namesImages = (column: string): boolean => rows.some(({ cells }) => namesIn(cells[column]).some(isImageName));
  const references = columns.filter(
    (column) => REFERENCE.test(column) || (PERHAPS_REFERENCE.test(column) && namesImages(column)),
  );
  return rows.map(({ where, cells }) => ({
    where,
    name: jsonText(cells[name]),
    text: jsonText(cells[prompt]),
    references: references.flatMap((column) => namesIn(cells[column])),
    tags: tagsIn(cells, [name, prompt, ...references]),
  }));
}
