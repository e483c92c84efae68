import { TiebreakError } from "../../contract/error.ts";
import { LIMITS } from "../../contract/limits.ts";
import { bytesUpTo } from "../bytes-up-to.ts";
import { importError, quoted, type Columns, type Reading } from "./comparison.ts";
import { jsonRecords, readRecords } from "./read-json.ts";
import { isLabelStudioTask, readLabelStudio } from "./read-label-studio.ts";
import { readTable } from "./read-table.ts";

/** As a model or a person leaves them around JSON, no line of which can begin so. */
const FENCE_OR_COMMENT = /(?<=^|\n)[ \t]*(?:```|\/\/|#)[^\n]*/g;
const ZIP = Buffer.from("PK\x03\x04");

export interface ReadOptions extends Partial<Columns> {
  /** A label of the WHATWG Encoding Standard; UTF-8 by default. */
  encoding?: string;
}

export function importedBytes(source: AsyncIterable<Uint8Array>): Promise<Buffer> {
  return bytesUpTo(LIMITS.bytesPerImport, "the file", source);
}

function decode(bytes: Uint8Array, encoding: string): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // In one call, some releases of Node read windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    if (error instanceof RangeError) throw importError(`there is no encoding ${quoted(encoding)}`);
    throw importError(
      `the file is not ${encoding} text; save it as CSV UTF-8, or give --encoding, such as windows-1252 or utf-16le`,
    );
  }
}

/** Reads a table, JSON Lines, a JSON list or a Label Studio export. The content says which, not the file's name. */
export function readComparisons(bytes: Uint8Array, { encoding = "UTF-8", ...given }: ReadOptions = {}): Reading {
  if (ZIP.equals(bytes.subarray(0, ZIP.length)))
    throw importError("the file is a workbook or a zip; save it as CSV UTF-8");
  const text = decode(bytes, encoding).replace(/\r\n?/g, "\n");
  if (text.trim() === "") throw importError("the file is empty");
  if (text.split("\n", LIMITS.linesPerImport + 1).length > LIMITS.linesPerImport) {
    throw new TiebreakError("too-large", "too-large", `the file has more than ${LIMITS.linesPerImport} lines`);
  }
  const json = text.replace(FENCE_OR_COMMENT, "");
  if (!/^\s*(\{\s*["}]|\[\s*[{\]])/.test(json)) return readTable(text, given);
  const records = jsonRecords(json);
  return records.some(isLabelStudioTask) ? readLabelStudio(records, given) : readRecords(records, given);
}
