/** The contract's time: local, to the second, with no zone. */
export function localTime(date: Date = new Date()): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
