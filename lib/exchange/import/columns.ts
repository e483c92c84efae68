import { importError, quoted, type Columns, type Details } from "./comparison.ts";

/** Tried in this order. */
const SIDES = [
  ["left", "right"],
  ["model_a", "model_b"],
] as const;
const WINNERS = ["winner", "chosen"];
const AUTHORS = ["judge", "voter", "annotator", "worker"];
const DETAILS: Record<keyof Details, string[]> = {
  confidence: ["confidence"],
  criteria: ["criteria"],
  note: ["note", "notes", "comment", "reason", "reasoning", "rationale", "explanation"],
  at: ["at"],
};

/** The places of the columns among a header's names. `by` is -1 where the file has none. */
export type Places = Record<keyof Columns | "by", number> & { details: [keyof Details, number][] };

/** Letter case, spaces and punctuation mean nothing in a column's name or in a word such as `model_a`. */
export function wordOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Null if these names are no header. */
export function findColumns(names: readonly string[], given: Partial<Columns>, where: string): Places | null {
  const words = names.map(wordOf);
  const has = (name: string): boolean => words.includes(wordOf(name));
  const sides = SIDES.map(([left, right]) => [given.left ?? left, given.right ?? right]).find((two) => two.every(has));
  const winner = (given.winner === undefined ? WINNERS : [given.winner]).find(has);
  if (!sides || winner === undefined) return null;

  const placeOf = (name: string): number => {
    const place = words.indexOf(wordOf(name));
    if (place === words.lastIndexOf(wordOf(name))) return place;
    throw importError(`${where}: two columns are called ${quoted(name)}; rename one`);
  };
  const places = { left: placeOf(sides[0]!), right: placeOf(sides[1]!), winner: placeOf(winner) };
  if (new Set(Object.values(places)).size < 3) throw importError("left, right and winner must be three columns");
  const details = Object.entries(DETAILS).flatMap(([detail, spellings]): Places["details"] => {
    const name = spellings.find(has);
    return name ? [[detail as keyof Details, words.indexOf(name)]] : [];
  });
  return { ...places, by: words.indexOf(AUTHORS.find(has) ?? AUTHORS[0]!), details };
}

export function detailsAt(places: Places, cellAt: (place: number) => string | undefined): Details | undefined {
  const filled = places.details.map(([detail, place]) => [detail, cellAt(place)]).filter(([, cell]) => cell);
  return filled.length > 0 ? (Object.fromEntries(filled) as Details) : undefined;
}

export function namesAt(names: readonly string[], { left, right, winner }: Places): Columns {
  return { left: names[left]!.trim(), right: names[right]!.trim(), winner: names[winner]!.trim() };
}

/** Says what was looked for, what was found, and what to do. */
export function missingColumns(found: readonly string[], given: Partial<Columns>): string {
  const { left = "left", right = "right", winner = "winner" } = given;
  const names = found.slice(0, 12).map(quoted).join(", ") || "nothing";
  return `the columns ${left}, ${right} and ${winner} were not all found (it has ${names}); name them with --left, --right and --winner`;
}
