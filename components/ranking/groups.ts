import type { RankingRow } from "@/lib/api/client/ranking";

/** Splits a ranking wherever the order of two neighbours is established. */
export function unsettledGroups(rows: readonly RankingRow[]): RankingRow[][] {
  const groups: RankingRow[][] = [];
  rows.forEach((row, index) => {
    if (rows[index - 1]?.close_to_next) groups.at(-1)?.push(row);
    else groups.push([row]);
  });
  return groups;
}
