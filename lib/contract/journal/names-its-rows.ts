/** Whether each abstained pair of a summary is two of its rows. It stands apart from the schemas, which load slowly. */
export function namesItsRows({ rows, abstained }: { rows: unknown[]; abstained: { a: number; b: number }[] }): boolean {
  return abstained.every(({ a, b }) => a !== b && Math.max(a, b) < rows.length);
}
