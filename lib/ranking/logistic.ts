/** The chance of a win, from the difference between two logarithms of strength. */
export function logistic(difference: number): number {
  return 1 / (1 + Math.exp(-difference));
}
