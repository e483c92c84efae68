import Papa from "papaparse";
import { cellText, isRuleRow, NO_SEPARATOR, SEPARATORS, TITLE_LINES } from "./table-text.ts";

interface HeadedRow {
  line: number;
  /** By the names of the columns, as tags are named. */
  cells: Record<string, string>;
  /** Why its cells cannot be trusted, if so. */
  fault?: string;
}

/** `File name` and `Category` are what people type for `file_name` and `category`. */
export function tagName(column: string): string {
  return column
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/** The widest of the top lines that `isHeader` takes, since a title may be one of a header's words. */
function findHeader(
  lines: readonly string[],
  isHeader: (names: string[]) => boolean,
): { at: number; delimiter: string; names: string[] } | undefined {
  const candidates = lines.slice(0, TITLE_LINES).flatMap((line, at) =>
    [NO_SEPARATOR, ...SEPARATORS].map((delimiter) => {
      const names = (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []).map(cellText).map(tagName);
      return { at, delimiter, names, width: names.filter(Boolean).length };
    }),
  );
  return candidates.filter(({ names }) => isHeader(names)).sort((x, y) => y.width - x.width)[0];
}

/** The rows of CSV and its kin, under a header that may have a title above it. Null if there is no such header. */
export function headedRows(text: string, isHeader: (names: string[]) => boolean, most: number): HeadedRow[] | null {
  const lines = text.split(/\r\n?|\n/);
  const header = findHeader(lines, isHeader);
  if (!header) return null;
  const { at, delimiter, names } = header;
  const rows: HeadedRow[] = [];
  let line = at + 2;
  Papa.parse<string[]>(lines.slice(at + 1).join("\n"), {
    delimiter,
    newline: "\n",
    step({ data, errors }, parser) {
      const texts = data.map(cellText);
      const cells = Object.fromEntries(names.flatMap((name, place) => (name ? [[name, texts[place] ?? ""]] : [])));
      const isHeaderAgain = names.every((name, place) => name === tagName(texts[place] ?? ""));
      if (errors[0]) rows.push({ line, cells, fault: "a quote is not closed, or text follows it" });
      else if (texts.slice(names.length).some(Boolean))
        rows.push({
          line,
          cells,
          fault: "more cells than the header has; put a value that holds the separator in quotes",
        });
      else if (!isHeaderAgain && !isRuleRow(texts)) rows.push({ line, cells });
      if (rows.length >= most) parser.abort();
      line += data.join("").split("\n").length;
    },
  });
  return rows;
}
