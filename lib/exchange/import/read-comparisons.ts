import { TiebreakError } from "../../contract/error.ts";
import type { ColumnNames } from "../../contract/import-mapping.ts";
import { LIMITS } from "../../contract/limits.ts";
import { bytesUpTo } from "../bytes-up-to.ts";
import { importError, type Reading } from "./comparison.ts";
import { decode, encodingOf } from "./decode.ts";
import { comparisonsOf } from "./layouts/comparisons-of.ts";
import { plainList } from "./layouts/plain-list.ts";
import { SAMPLE_ROWS, type Outline } from "./layouts/sheet.ts";
import { jsonRecords, outlineObjects, readJsonRecords } from "./read-json.ts";
import { isLabelStudioTask, questionsIn, readLabelStudio, taskDataOf } from "./read-label-studio.ts";
import { outlineTable, readTable } from "./read-table.ts";

/** As a model or a person leaves them around JSON, no line of which can begin so. */
const FENCE_OR_COMMENT = /(?<=^|\n)[ \t]*(?:```|\/\/|#)[^\n]*/g;
const ZIP = Buffer.from("PK\x03\x04");

export interface ReadOptions extends ColumnNames {
  /** A label of the WHATWG Encoding Standard; by default UTF-8, or what a byte-order mark says. */
  encoding?: string;
  /** The columns that tell one prompt from another. */
  group?: readonly string[];
}

/** A file whose form is known. It may have an outline where it has no reading. */
interface OpenedFile {
  outline(): Outline & { questions?: string[] };
  read(): Reading;
}

export function importedBytes(source: AsyncIterable<Uint8Array>): Promise<Buffer> {
  return bytesUpTo(LIMITS.bytesPerImport, "the file", source);
}

export function textOf(bytes: Uint8Array, encoding: string | undefined): string {
  if (ZIP.equals(bytes.subarray(0, ZIP.length)))
    throw importError("the file is a workbook or a zip; save it as CSV UTF-8");
  const text = decode(bytes, encodingOf(bytes, encoding)).replace(/\r\n?/g, "\n");
  if (text.trim() === "") throw importError("the file is empty");
  if (text.split("\n", LIMITS.linesPerImport + 1).length > LIMITS.linesPerImport) {
    throw new TiebreakError("too-large", "too-large", `the file has more than ${LIMITS.linesPerImport} lines`);
  }
  return text;
}

/** A table, JSON Lines, a JSON list, a Label Studio export or a plain list. The content says which, not the name. */
export function openFile(bytes: Uint8Array, { encoding, group = [], ...given }: ReadOptions): OpenedFile {
  const text = textOf(bytes, encoding);
  const json = text.replace(FENCE_OR_COMMENT, "");
  if (/^\s*(\{\s*["}]|\[\s*[{\]])/.test(json)) {
    const records = jsonRecords(json);
    if (records.some(isLabelStudioTask)) {
      return {
        outline: () => ({ ...outlineObjects("label-studio", taskDataOf(records)), questions: questionsIn(records) }),
        read: () => readLabelStudio(records, given),
      };
    }
    return {
      outline: () =>
        outlineObjects(
          "json",
          records.map(({ value }) => value),
        ),
      read: () => comparisonsOf(readJsonRecords(records, given), given, group),
    };
  }
  const ranking = plainList(json);
  if (ranking) {
    return {
      outline: () => ({
        form: "list",
        names: ["ranking"],
        sample: ranking.slice(0, SAMPLE_ROWS).map((name) => [name]),
      }),
      read: () => comparisonsOf(readJsonRecords([{ where: "the list", value: { ranking } }], {}), {}, group),
    };
  }
  return { outline: () => outlineTable(text, given), read: () => comparisonsOf(readTable(text, given), given, group) };
}

export function readComparisons(bytes: Uint8Array, options: ReadOptions = {}): Reading {
  return openFile(bytes, options).read();
}
