import type { TiebreakError } from "../../contract/error.ts";
import {
  COLUMNS,
  LAYOUT_NAMES,
  LAYOUTS,
  NO_COLUMN,
  ROLES,
  SHARED_ROLES,
  type ColumnNames,
  type Layout,
  type Role,
} from "../../contract/import-mapping.ts";
import { importError, quoted, type Details, type Hint, type SheetRow } from "./comparison.ts";

const NAMES_LISTED = 12;
const DETAILS: Record<keyof Details, string[]> = {
  confidence: ["confidence"],
  criteria: ["criteria"],
  note: ["note", "notes", "comment", "reason", "reasoning", "rationale", "explanation"],
  at: ["at"],
};
/** Beside two sides, a winner may also be called what these data sets call it. */
const OTHER_WINNERS = ["label_0", "preference"];

export const NAME_COLUMNS: Hint = { remedy: "columns", text: "name them with --left, --right and --winner" };

/** How a header is read, with the places of the columns among its names. */
export interface Places {
  layout: Layout;
  of: Partial<Record<Role, number>>;
  details: [keyof Details, number][];
}

/** Letter case, spaces and punctuation mean nothing in a column's name or in a word such as `model_a`. */
export function wordOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function rolesOf(layout: Layout): Role[] {
  return [...LAYOUTS[layout].needs, ...LAYOUTS[layout].takes, ...SHARED_ROLES];
}

/** The parts for which a column was named. */
export function namedRoles(given: ColumnNames): Role[] {
  return ROLES.filter((role) => given[role] !== undefined && given[role] !== NO_COLUMN);
}

/** The layouts that have a use for every column that was named. */
export function layoutsFor(given: ColumnNames): Layout[] {
  const named = namedRoles(given);
  const layouts = LAYOUT_NAMES.filter((layout) => named.every((role) => rolesOf(layout).includes(role)));
  if (layouts.length > 0) return layouts;
  throw importError(`no file has columns for all of these: ${named.join(", ")}`, {
    remedy: "columns",
    text: "name only those that this one has",
  });
}

function namesFor(layout: Layout, given: ColumnNames, has: (name: string) => boolean): ColumnNames {
  const find = (role: Role, usual: readonly string[] = COLUMNS[role].names): string | undefined =>
    (given[role] === undefined ? usual : [given[role]]).find(has);
  const found: ColumnNames = Object.fromEntries(rolesOf(layout).map((role) => [role, find(role)]));
  if (layout !== "sides" && layout !== "counts") return found;
  // The usual names of the two sides go in twos.
  const [left, right] =
    COLUMNS.left.names
      .map((name, place) => [given.left ?? name, given.right ?? COLUMNS.right.names[place]!])
      .find((two) => two.every(has)) ?? [];
  if (layout === "counts") return { ...found, left, right };
  // Beside two sides, a column called `count` may count anything, so it is used only when it is named.
  return { ...found, left, right, winner: found.winner ?? find("winner", OTHER_WINNERS), count: find("count", []) };
}

/** Null if these names are no header of any of the layouts. */
export function findColumns(
  names: readonly string[],
  given: ColumnNames,
  where: string,
  layouts: readonly Layout[] = layoutsFor(given),
): Places | null {
  const words = names.map(wordOf);
  const has = (name: string): boolean => name !== NO_COLUMN && words.includes(wordOf(name));
  for (const layout of layouts) {
    const { needs } = LAYOUTS[layout];
    const found = namesFor(layout, given, has);
    if (needs.some((role) => found[role] === undefined)) continue;
    const twice = needs.map((role) => found[role]!).find((name) => words.filter((x) => x === wordOf(name)).length > 1);
    if (twice !== undefined) throw importError(`${where}: two columns are called ${quoted(twice)}; rename one`);
    const of: Places["of"] = {};
    for (const role of ROLES) if (found[role] !== undefined) of[role] = words.indexOf(wordOf(found[role]));
    if (new Set(needs.map((role) => of[role])).size < needs.length) {
      const cause = `${needs.slice(0, -1).join(", ")} and ${needs.at(-1)} must be different columns`;
      throw importError(cause, { remedy: "columns", text: "name one for each" });
    }
    const details = Object.entries(DETAILS).flatMap(([detail, spellings]): Places["details"] => {
      const name = spellings.find(has);
      return name ? [[detail as keyof Details, words.indexOf(name)]] : [];
    });
    return { layout, of, details };
  }
  return null;
}

export function cellAt({ cells }: SheetRow, place: number | undefined): string {
  return place === undefined ? "" : (cells[place] ?? "");
}

/** Reads the first of these columns that a row has. Rows of one file share their `names`, so each is looked up once. */
export function cellReader(...columns: readonly string[]): (row: SheetRow) => string {
  const places = new WeakMap<SheetRow["names"], number | undefined>();
  return (row) => {
    if (!places.has(row.names)) {
      const words = row.names.map(wordOf);
      const found = columns.map((column) => words.indexOf(wordOf(column))).find((place) => place >= 0);
      places.set(row.names, found);
    }
    return cellAt(row, places.get(row.names));
  };
}

export function detailsAt(places: Places, row: SheetRow): Details | undefined {
  const filled = places.details.map(([detail, place]) => [detail, cellAt(row, place)]).filter(([, cell]) => cell);
  return filled.length > 0 ? (Object.fromEntries(filled) as Details) : undefined;
}

export function namesAt(names: readonly string[], { of }: Places): ColumnNames {
  return Object.fromEntries(Object.entries(of).map(([role, place]) => [role, names[place]!.trim()]));
}

export function listed(names: readonly string[]): string {
  return names.slice(0, NAMES_LISTED).map(quoted).join(", ") || "nothing";
}

/** Says what was looked for, and what was found. */
export function missingColumns(found: readonly string[], given: ColumnNames): string {
  const wanted = LAYOUTS[layoutsFor(given)[0]!].needs.map((role) => given[role] ?? role);
  if (wanted.length === 1) return `the column ${wanted[0]} was not found (it has ${listed(found)})`;
  return `the columns ${wanted.slice(0, -1).join(", ")} and ${wanted.at(-1)} were not all found (it has ${listed(found)})`;
}

export function noSuchColumn(name: string, names: readonly string[], remedy: Hint["remedy"]): TiebreakError {
  return importError(`the file has no column ${quoted(name)} (it has ${listed(names)})`, {
    remedy,
    text: "name one of those",
  });
}
