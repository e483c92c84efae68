import { count } from "../../contract/count.ts";
import type { MatchRow } from "../../contract/rows.ts";
import type { Ledger } from "../../ranking/ledger.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Skipped } from "./comparison.ts";
import type { Answer } from "./new-looks.ts";
import { majorityOf } from "./new-rulings.ts";

const PLACES_LISTED = 20;

export interface ImportResult {
  /** The file's rows, skipped ones included. */
  rows: number;
  skipped: number;
  added: { pairs: number; looks: number; rulings: number };
  /** Of the file's pairs, those that now need people. */
  abstained: number;
  /** Of the file's pairs, those with a look in one order only. */
  waiting: number;
  warnings: string[];
}

interface Source {
  answers: ReadonlyMap<string, Answer[]>;
  skipped: readonly Skipped[];
  votes: boolean;
}

function skipWarnings(skipped: readonly Skipped[]): string[] {
  return [...new Set(skipped.map(({ cause }) => cause))].map((cause) => {
    const places = skipped.filter((row) => row.cause === cause).map(({ where }) => where);
    const more = places.length > PLACES_LISTED ? ` and ${places.length - PLACES_LISTED} more` : "";
    return `${count(places.length, "row")} skipped (${cause}): ${places.slice(0, PLACES_LISTED).join(", ")}${more}`;
  });
}

/** The pair that some answers are all about. */
export function pairOf(ledger: Ledger, [first]: readonly Answer[]): Pair | undefined {
  return ledger.between(first!.left.sha256, first!.right.sha256);
}

/** Accounts for every row of the file. The ledger already has what was written. */
export function resultOf(
  ledger: Ledger,
  { answers, skipped, votes }: Source,
  written: { pairs: number; rows: readonly MatchRow[]; replaced: number },
): ImportResult {
  const pairs = [...answers.values()].map((given) => ({ pair: pairOf(ledger, given)!, given }));
  const used = pairs.reduce((sum, { given }) => sum + given.length, 0);
  const looks = votes ? 0 : written.rows.length;
  const rulings = written.rows.filter(({ review }) => review?.action === "rule").length;
  const waiting = pairs.filter(({ pair }) => pair.outcome === "waiting").length;
  const standing = pairs.filter(
    ({ pair, given }) => votes && pair.outcome !== "abstained" && majorityOf(pair, given).length === 0,
  );
  const notes: [number, string, string][] = [
    [votes ? 0 : used - looks, "row", "already in the batch, and not added again"],
    [waiting, "pair", "seen in one order only, and left out of the ranking until the other order comes"],
    [standing.length, "pair", "without a majority, where an earlier decision stands"],
    [written.replaced, "earlier ruling", "replaced"],
  ];
  return {
    rows: used + skipped.length,
    skipped: skipped.length,
    added: { pairs: written.pairs, looks, rulings },
    abstained: pairs.filter(({ pair }) => pair.outcome === "abstained").length,
    waiting,
    warnings: [
      ...skipWarnings(skipped),
      ...notes.filter(([amount]) => amount > 0).map(([amount, noun, what]) => `${count(amount, noun)} ${what}`),
    ],
  };
}
