const Z = 1.959964;
/** For 1 to 4 degrees of freedom, where the series below is too far off. */
const FIRST = [12.7062, 4.3027, 3.1824, 2.7764];

/** How many standard errors a 95% interval reaches, by Student's t (Abramowitz and Stegun, 26.7.5). */
export function reachOf(degrees: number): number {
  const known = FIRST[Math.max(1, degrees) - 1];
  if (known) return known;
  const terms = [
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
  ];
  return terms.reduce((reach, term, power) => reach + term / degrees ** (power + 1), Z);
}
