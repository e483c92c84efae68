import type { RankingRow } from "@/lib/api/client/ranking";

export interface ListedRow {
  row: RankingRow;
  /** The first and last rank of the run of neighbours, this one among them, whose order is not established. */
  group: [number, number];
}

export function groupedRows(rows: readonly RankingRow[]): ListedRow[] {
  let group: ListedRow["group"] = [0, 0];
  return rows.map((row, index) => {
    if (rows[index - 1]?.close_to_next) group[1] = row.rank;
    else group = [row.rank, row.rank];
    return { row, group };
  });
}

/** Without case or accents, which also makes the two Unicode forms of a name alike. */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The rows whose file holds every word, or whose rank is given as `#12`. Each stands alone, outside its group. */
export function foundRows(rows: readonly RankingRow[], search: string): ListedRow[] {
  const words = folded(search).trim().split(/\s+/);
  return rows
    .filter((row) => words.every((word) => word === `#${row.rank}` || folded(row.file).includes(word)))
    .map((row) => ({ row, group: [row.rank, row.rank] }));
}
