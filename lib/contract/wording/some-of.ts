/** "a, b, c and 2 more". `total` is for a list that has been cut already. */
export function someOf(
  names: readonly string[],
  { most = 3, total = names.length }: { most?: number; total?: number } = {},
): string {
  return names.slice(0, most).join(", ") + (total > most ? ` and ${total - most} more` : "");
}
