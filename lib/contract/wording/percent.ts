/** "74%" for 0.738. */
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
