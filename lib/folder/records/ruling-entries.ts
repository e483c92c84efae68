import type { RulingEntry } from "../../contract/journal/summary-entries.ts";
import { newMatchRow, newPairRow, otherSide } from "../../contract/new-rows.ts";
import type { MatchRow, PairRow } from "../../contract/rows.ts";
import { winnerIn, type Ledger } from "../../ranking/ledger.ts";
import type { Pair } from "../../ranking/pair.ts";

/** A `rule` or `withdraw` row of matches.jsonl. */
export type PeoplesRow = RulingEntry["row"];

export function isPeoplesRow(row: MatchRow): row is PeoplesRow {
  return row.review !== undefined && row.review.action !== "restate";
}

function pairRowOf({ pair, a, b, orders, images }: Pair): PairRow {
  return { ...newPairRow(a, b, images), pair, ...(orders && { orders }), at: undefined };
}

/** The entry of review.jsonl that keeps a row. */
export function rulingEntry(ledger: Ledger, row: PeoplesRow): Pick<RulingEntry, "type" | "by" | "row" | "pair"> {
  const pair = ledger.summary ? undefined : ledger.pairs.get(row.pair);
  return { type: "ruling", by: row.judge ?? "", row, ...(pair && { pair: pairRowOf(pair) }) };
}

/** An entry's row for the pair as pairs.jsonl has it today. Where a and b have changed places, so have the orders. */
export function rowOfEntry(pair: Pair, { id, row, pair: then }: RulingEntry): PeoplesRow {
  const review = { id, ...row.review };
  const isSwapped = then ? then.a.sha256 === pair.b.sha256 : winnerIn(pair, row) !== row.winner;
  const order = isSwapped ? (row.order === "1" ? "2" : "1") : row.order;
  const winner = winnerIn(pair, { ...row, winner: isSwapped ? row.winner && otherSide(row.winner) : row.winner });
  return { ...newMatchRow(pair, order, winner, row), at: row.at ?? null, review };
}
