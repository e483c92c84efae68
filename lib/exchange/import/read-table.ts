import Papa from "papaparse";
import { LAYOUTS, type ColumnNames } from "../../contract/import-mapping.ts";
import { cellText, isRuleRow, NO_SEPARATOR, SEPARATORS, TITLE_LINES } from "../../contract/parsing/table-text.ts";
import { findColumns, layoutsFor, missingColumns, NAME_COLUMNS, wordOf, type Places } from "./columns.ts";
import { importError, refuseFaults, refuseTooManyRows } from "./comparison.ts";
import { SAMPLE_ROWS, type Outline, type Sheet } from "./layouts/sheet.ts";

/** A longer line is no header, and trying each layout on all of it would take seconds. */
const HEADER_LENGTH = 100_000;

interface Header {
  delimiter: string;
  /** Counted from 0. */
  line: number;
  names: string[];
  /** Null if no line has the columns. The header is then the widest line. */
  places: Places | null;
}

function filledIn(cells: readonly string[]): string[] {
  return cells.filter((cell) => cell.trim() !== "");
}

/** The header decides the separator: guessing from the first rows goes wrong under a title. */
function findHeader(text: string, given: ColumnNames): Header {
  const candidates = text.split("\n", TITLE_LINES).flatMap((content, line) =>
    SEPARATORS.map((delimiter) => {
      const names = Papa.parse<string[]>(content.slice(0, HEADER_LENGTH), { delimiter }).data[0] ?? [];
      return { delimiter: names.length > 1 ? delimiter : NO_SEPARATOR, line, names, places: null };
    }),
  );
  const widest = candidates.reduce((x, y) => (filledIn(y.names).length > filledIn(x.names).length ? y : x));
  const [wide, narrow] = [true, false].map((isWide) => candidates.filter(({ names }) => names.length > 1 === isWide));
  // Layout by layout and single cells last, so that a title such as "Ranking" is not taken for the header of a table beneath it.
  for (const layout of layoutsFor(given)) {
    for (const candidate of [...wide!, ...narrow!]) {
      const places = findColumns(candidate.names, given, `line ${candidate.line + 1}`, [layout]);
      if (places) return { ...candidate, places };
    }
  }
  return widest;
}

function bodyOf(text: string, { line }: Header): string {
  return text.slice(text.split("\n", line + 1).join("\n").length + 1);
}

export function outlineTable(text: string, given: ColumnNames): Outline {
  const header = findHeader(text, given);
  const { delimiter, line, names } = header;
  const { data } = Papa.parse<string[]>(bodyOf(text, header), { delimiter, newline: "\n", preview: TITLE_LINES });
  const rows = data.map((cells) => cells.map(cellText)).filter((cells) => !isRuleRow(cells));
  const named = [...names.keys()].filter((place) => names[place]!.trim() !== "");
  return {
    form: "table",
    separator: delimiter === NO_SEPARATOR ? undefined : delimiter,
    headerLine: line + 1,
    names: named.map((place) => names[place]!.trim()),
    sample: rows.slice(0, SAMPLE_ROWS).map((cells) => named.map((place) => cells[place] ?? "")),
  };
}

/** Reads CSV and its kin. Lines must end in LF. */
export function readTable(text: string, given: ColumnNames): Sheet {
  const header = findHeader(text, given);
  const { delimiter, names, places } = header;
  if (!places) throw importError(`no header: ${missingColumns(filledIn(names), given)}`, NAME_COLUMNS);
  const sheet: Sheet = { names, places, rows: [], skipped: [] };
  const needed = LAYOUTS[places.layout].needs.map((role) => places.of[role]!);
  const words = names.map(wordOf);
  const faults: string[] = [];
  let line = header.line + 2;

  function reasonToSkip(cells: string[]): string | undefined {
    if (isRuleRow(cells)) return "a rule, not a comparison";
    const hasNames = needed.slice(0, 2).every((place) => cells[place]);
    if (!hasNames && (filledIn(cells).length === 1 || /^(#|totals?$|sum$)/i.test(cells[0]!)))
      return "a note, not a comparison";
    return needed.every((place) => wordOf(cells[place] ?? "") === words[place]) ? "the header again" : undefined;
  }

  function take(cells: string[], where: string, places: Places): void {
    const cause = reasonToSkip(cells);
    if (cause) sheet.skipped.push({ where, cause });
    else if (cells.slice(names.length).some(Boolean))
      faults.push(`${where}: more cells than the header has; put a value that holds the separator in quotes`);
    else sheet.rows.push({ where, names, cells, places });
  }

  Papa.parse<string[]>(bodyOf(text, header), {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      // An open quote would swallow the rows after it.
      if (errors[0]) throw importError(`line ${line}: a quote is not closed, or text follows it`);
      const cells = data.map(cellText);
      if (cells.some(Boolean)) take(cells, `line ${line}`, places);
      refuseTooManyRows(sheet.rows.length + sheet.skipped.length + faults.length);
      line += data.join("").split("\n").length;
    },
  });
  refuseFaults(faults);
  return sheet;
}
