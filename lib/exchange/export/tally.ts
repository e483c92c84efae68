/** What an export has written so far, and what it could not. */
export interface Tally {
  rows: number;
  leftOut: string[];
}
