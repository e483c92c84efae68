/** The normal quantile of a 95% interval. */
const Z = 1.959964;

/** A figure with its evidence. `share` and `interval` are null when there is nothing to count. */
export interface Proportion {
  count: number;
  of: number;
  share: number | null;
  interval: [number, number] | null;
}

const rounded = (value: number): number => Number(value.toFixed(4));

/** With Wilson's 95% score interval (1927), which stays honest for small counts and near 0 and 1. */
export function proportion(count: number, of: number): Proportion {
  if (of === 0) return { count, of, share: null, interval: null };
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const reach = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  const interval: [number, number] = [rounded(Math.max(0, centre - reach)), rounded(centre + reach)];
  return { count, of, share: rounded(count / of), interval };
}
