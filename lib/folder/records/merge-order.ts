// Two files each list a pair's rulings, and are only appended to. A row that a file repeats counts where it comes last,
// so appending can put a file into any order. Rows are known here by their keys.

function lastOfEach(keys: readonly string[]): string[] {
  return [...new Set(keys.toReversed())].reverse();
}

/** The journal's order. A row that it lacks goes before the next row of `matches` that it has, or else to the end. */
export function mergeOrder(journal: readonly string[], matches: readonly string[]): string[] {
  const before = new Map<string, string[]>(lastOfEach(journal).map((key) => [key, []]));
  let unplaced: string[] = [];
  for (const key of lastOfEach(matches)) {
    if (before.has(key)) {
      before.set(key, unplaced);
      unplaced = [];
    } else unplaced.push(key);
  }
  return [...[...before].flatMap(([key, earlier]) => [...earlier, key]), ...unplaced];
}

/** What must be appended to a file for it to read as `merged`. */
export function toAppend(file: readonly string[], merged: readonly string[]): string[] {
  let inPlace = 0;
  for (const key of lastOfEach(file)) if (key === merged[inPlace]) inPlace++;
  return merged.slice(inPlace);
}
