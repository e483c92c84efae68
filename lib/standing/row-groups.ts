/** The line that the goal draws through the ranking. */
export interface Cut {
  /** The last rank above the line. It is more than `places` in a dead heat. */
  rank: number;
  /** How many images the goal asks for. */
  places: number;
  settled: boolean;
}

/** Runs of rows that are too close to put in order. None crosses a line that is settled. */
export function groupsOf<Row extends { rank: number; close_to_next: boolean | null }>(
  rows: readonly Row[],
  cut: Cut | null,
): Row[][] {
  const groups: Row[][] = [];
  rows.forEach((row, index) => {
    const above = rows[index - 1];
    if (above?.close_to_next && !(cut?.settled && above.rank === cut.rank)) groups.at(-1)!.push(row);
    else groups.push([row]);
  });
  return groups;
}

export function groupLabel(first: number, last: number): string {
  return `Ranks ${first} to ${last} are too close to put in order`;
}

/** Null for the winner, which needs no line to be seen. */
export function cutLabel({ places, settled }: Cut): string | null {
  return places > 1 ? `The top ${places} ends here${settled ? "" : ", so far"}` : null;
}
