import { jsonIn } from "../../../folder/disk/line-reader.ts";
import { refuseTooManyRows, type Comparison } from "../comparison.ts";

/** An image with its place in a ranking. Equal ranks are a tie. */
export interface Ranked extends Omit<Comparison, "left" | "right" | "winner"> {
  name: string;
  rank: number;
}

/** The entries of a cell that holds a list, as JSON or Python writes one. Null for any other cell. */
export function listIn(cell: string): unknown[] | null {
  if (!cell.startsWith("[")) return null;
  const list = jsonIn(cell) ?? jsonIn(cell.replaceAll("'", '"'));
  return Array.isArray(list) ? list : null;
}

/** The places of `a > b = c`, `a, b, c` or `["a", ["b", "c"]]`, the best first. */
export function placesIn(cell: string): string[][] {
  const places =
    listIn(cell)?.map((place) => [place].flat().map(String)) ??
    (/[>=]/.test(cell) ? cell.split(/>+/).map((place) => place.split("=")) : cell.split(/[,;|]/).map((name) => [name]));
  return places.map((names) => names.map((name) => name.trim()).filter(Boolean));
}

/** Every pair of a ranking. `before` is how many comparisons the file has given so far. */
export function pairsOf(ranking: readonly Ranked[], before: number): Comparison[] {
  refuseTooManyRows(before + (ranking.length * (ranking.length - 1)) / 2, "comparisons");
  return ranking.flatMap(({ name, rank, ...row }, place) =>
    ranking.slice(0, place).map((earlier) => ({
      ...row,
      left: earlier.name,
      right: name,
      winner: earlier.rank === rank ? "tie" : earlier.rank < rank ? "left" : "right",
    })),
  );
}
