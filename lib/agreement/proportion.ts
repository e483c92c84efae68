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

/** A difference between two shares, from -1 to 1. */
export interface Difference {
  mean: number;
  interval: [number, number];
}

/**
 * The mean of differences within pairs, given as each value with its count. The interval is Agresti and Min's (2005):
 * two imagined pairs, half of one at each end and one at zero, keep it wide where the pairs are few or all alike.
 */
export function pairedDifference(gaps: readonly (readonly [gap: number, count: number])[]): Difference | null {
  const moment = (power: number): number => gaps.reduce((sum, [gap, count]) => sum + gap ** power * count, 0);
  const [pairs, sum, squares] = [moment(0), moment(1), moment(2)];
  if (pairs === 0) return null;
  const centre = sum / (pairs + 2);
  const reach = Z * Math.sqrt(((squares + 1) / (pairs + 2) - centre ** 2) / (pairs + 2));
  return {
    mean: rounded(sum / pairs),
    interval: [rounded(Math.max(-1, centre - reach)), rounded(Math.min(1, centre + reach))],
  };
}
