/** What decides between the answers and rulings that cover one pair. Times are in milliseconds. */
export interface Precedence {
  time: number;
  /** A lead's direct ruling. */
  isDirect: boolean;
  /** When each account behind it made its pick. */
  pickedBy: ReadonlyMap<string, number>;
}

/** Whether an answer holds a later pick by the very lead who made a ruling. */
export function replaces(answer: Pick<Precedence, "pickedBy">, ruling: Precedence): boolean {
  return [...ruling.pickedBy.keys()].some((lead) => (answer.pickedBy.get(lead) ?? 0) > ruling.time);
}

/**
 * The last direct ruling stands, unless its lead has answered since. Otherwise the latest answer does. Whatever came
 * before `withdrawnAt` counts for nothing.
 */
export function prevailing<Claim extends Precedence>(claims: readonly Claim[], withdrawnAt: number): Claim | undefined {
  const counted = claims.filter(({ time }) => time > withdrawnAt).sort((x, y) => x.time - y.time);
  const ruling = counted.findLast(({ isDirect }) => isDirect);
  const answers = counted.filter(({ isDirect }) => !isDirect);
  return ruling && !answers.some((answer) => replaces(answer, ruling)) ? ruling : answers.at(-1);
}
