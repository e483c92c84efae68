import { newMatchRow } from "../contract/new-rows.ts";
import type { MatchRow } from "../contract/rows.ts";
import type { Ledger } from "./ledger.ts";
import { outcomeOfLooks, scoreOf } from "./outcome.ts";
import type { Pair } from "./pair.ts";

export interface Restatement {
  /** The rows that belong at the top of matches.jsonl, two for each pair. */
  rows: MatchRow[];
  /** Whether the file has other `restate` rows than these. */
  changed: boolean;
  /** Pairs that wait here but have a game in the plain reading. No row can say "no game". */
  unstatable: Pair[];
}

function gist(rows: readonly MatchRow[]): string {
  return rows
    .map(({ pair, order, winner }) => `${pair} ${order} ${winner}`)
    .sort()
    .join();
}

/** What makes a reader that takes every row for a look arrive at the standing games. */
export function restatementOf(ledger: Ledger): Restatement {
  const rows: MatchRow[] = [];
  const unstatable: Pair[] = [];
  // With a summary there is no matches.jsonl to misread.
  for (const pair of ledger.summary ? [] : ledger.reviewed) {
    const { outcome } = pair;
    if (scoreOf(outcomeOfLooks(pair.rows)) === scoreOf(outcome)) continue;
    if (outcome === "waiting") {
      unstatable.push(pair);
      continue;
    }
    const winner = outcome === "a" || outcome === "b" ? outcome : null;
    for (const order of ["1", "2"] as const) {
      const review = { id: `restate-${pair.pair}-${order}`, action: "restate" } as const;
      rows.push(newMatchRow(pair, order, winner, { judge: pair.ruling?.judge ?? "tiebreak", review }));
    }
  }
  return { rows, changed: gist(rows) !== gist(ledger.restated), unstatable };
}
