import Papa from "papaparse";
import { detailsAt, findColumns, missingColumns, namesAt, wordOf, type Places } from "./columns.ts";
import { importError, refuseFaults, refuseTooManyRows, type Columns, type Reading } from "./comparison.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** How far down a header is looked for. */
const TITLE_LINES = 50;
/** A cell of the line under a Markdown table's header. */
const RULE = /^(:?-+:?)?$/;

interface Header {
  delimiter: string;
  /** Counted from 0. */
  line: number;
  names: string[];
  places: Places;
}

/** The header decides the separator: guessing from the first rows goes wrong under a title. */
function findHeader(lines: readonly string[], given: Partial<Columns>): Header {
  let widest: string[] = [];
  for (const [line, text] of lines.entries()) {
    for (const delimiter of SEPARATORS) {
      const names = Papa.parse<string[]>(text, { delimiter }).data[0] ?? [];
      const places = findColumns(names, given, `line ${line + 1}`);
      if (places) return { delimiter, line, names, places };
      const filled = names.filter((name) => name.trim() !== "");
      if (filled.length > widest.length) widest = filled;
    }
  }
  throw importError(`no header: ${missingColumns(widest, given)}`);
}

/** After a space, the parser takes quotes for part of the text. */
function cellText(cell: string): string {
  const text = cell.trim();
  return /^\s+".*"\s*$/s.test(cell) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

/** Reads CSV and its kin. Lines must end in LF. */
export function readTable(text: string, given: Partial<Columns>): Reading {
  const top = text.split("\n", TITLE_LINES);
  const { delimiter, line: titleLines, names, places } = findHeader(top, given);
  const body = text.slice(top.slice(0, titleLines + 1).join("\n").length + 1);
  const reading: Reading = { columns: namesAt(names, places), comparisons: [], skipped: [] };
  const faults: string[] = [];
  let line = titleLines + 2;

  function take(cells: string[], where: string): void {
    const filled = cells.filter(Boolean).length;
    if (filled === 0) return;
    if (cells.every((cell) => RULE.test(cell)))
      return void reading.skipped.push({ where, cause: "a rule, not a comparison" });
    const [left = "", right = "", winner = "", by = ""] = [places.left, places.right, places.winner, places.by].map(
      (place) => cells[place],
    );
    const comparison = { where, left, right, winner, by, details: detailsAt(places, (place) => cells[place]) };
    if (filled === 1 || (cells[0]!.startsWith("#") && !(left && right))) {
      reading.skipped.push({ where, cause: "a note, not a comparison" });
    } else if (wordOf(left) === wordOf(reading.columns.left) && wordOf(right) === wordOf(reading.columns.right)) {
      if (wordOf(winner) === wordOf(reading.columns.winner)) reading.skipped.push({ where, cause: "the header again" });
      else reading.comparisons.push(comparison);
    } else if (cells.slice(names.length).some(Boolean)) {
      faults.push(`${where}: more cells than the header has; put a value that holds the separator in quotes`);
    } else {
      reading.comparisons.push(comparison);
    }
  }

  Papa.parse<string[]>(body, {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      // An open quote would swallow the rows after it.
      if (errors[0]) throw importError(`line ${line}: a quote is not closed, or text follows it`);
      take(data.map(cellText), `line ${line}`);
      refuseTooManyRows(reading.comparisons.length + reading.skipped.length + faults.length);
      line += data.join("").split("\n").length;
    },
  });
  refuseFaults(faults);
  return reading;
}
