// What the readers of CSV and its kin share. Each picks its header by a rule of its own.

export const SEPARATORS = [",", ";", "\t", "|"];
/** For a table of one column, whose cells may hold any separator. No text has this one. */
export const NO_SEPARATOR = "\x1f";
/** How far down a header is looked for. */
export const TITLE_LINES = 50;

/** After a space, the parser takes quotes for part of the text. */
export function cellText(cell: string): string {
  const text = cell.trim();
  return /^\s+".*"\s*$/s.test(cell) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

/** Whether a row is empty, or the line under a Markdown table's header. */
export function isRuleRow(cells: readonly string[]): boolean {
  return cells.every((cell) => /^(:?-+:?)?$/.test(cell));
}
