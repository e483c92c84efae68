export function countEach<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** How many ordered pairs of the values differ. */
function unlikePairs(values: readonly string[]): number {
  let alike = 0;
  for (const count of countEach(values).values()) alike += count ** 2;
  return values.length ** 2 - alike;
}

/**
 * Krippendorff's alpha for nominal data: 1 is full agreement, 0 is chance. Each unit lists the values that its coders
 * gave. Null where it is undefined: no unit has two values, or all values are the same.
 */
export function krippendorffAlpha(units: readonly (readonly string[])[]): number | null {
  const pairable = units.filter((values) => values.length > 1);
  const all = pairable.flat();
  const expected = unlikePairs(all);
  if (expected === 0) return null;
  const observed = pairable.reduce((sum, values) => sum + unlikePairs(values) / (values.length - 1), 0);
  return 1 - ((all.length - 1) * observed) / expected;
}
