import type { MatchRow } from "../../contract/rows.ts";
import { NamedCriteria } from "../../contract/rubric.ts";
import { rowOf } from "../../ranking/ledger.ts";
import type { Pair, Row } from "../../ranking/pair.ts";

/** The looks in other-looks.jsonl. The judge's report reads them, and the ranking never does. */
export class OtherLooks {
  count = 0;
  readonly criteria = new NamedCriteria();
  readonly #byPair = new Map<string, MatchRow[]>();

  add(row: MatchRow): void {
    if (row.review) return;
    this.count++;
    this.criteria.add(row.criteria);
    if (!this.#byPair.get(row.pair)?.push(row)) this.#byPair.set(row.pair, [row]);
  }

  /** In the order of the file. */
  at(pair: Pair): Row[] {
    return (this.#byPair.get(pair.pair) ?? []).map((row) => rowOf(pair, row));
  }
}
