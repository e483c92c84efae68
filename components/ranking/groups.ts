import type { RankingRow } from "@/lib/api/client/ranking";
import { folded } from "@/lib/contract/wording/folded";
import { groupsOf, type Cut } from "@/lib/standing/row-groups";

export interface ListedRow {
  row: RankingRow;
  /** The first and last rank of the run of neighbours, this one among them, whose order is not established. */
  group: [number, number];
}

export function groupedRows(rows: readonly RankingRow[], cut: Cut | null = null): ListedRow[] {
  return groupsOf(rows, cut).flatMap((run) =>
    run.map((row): ListedRow => ({ row, group: [run[0]!.rank, run.at(-1)!.rank] })),
  );
}

/** The rows whose file holds every word, or whose rank is given as `#12`. Each stands alone, outside its group. */
export function foundRows(rows: readonly RankingRow[], search: string): ListedRow[] {
  const words = folded(search).trim().split(/\s+/);
  return rows
    .filter((row) => words.every((word) => word === `#${row.rank}` || folded(row.file).includes(word)))
    .map((row) => ({ row, group: [row.rank, row.rank] }));
}
