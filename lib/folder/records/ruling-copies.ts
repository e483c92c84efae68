import { sha256 } from "../../contract/digest.ts";
import type { RulingEntry } from "../../contract/journal/summary-entries.ts";
import { newPairRow } from "../../contract/new-rows.ts";
import type { ImageRef, PairRow } from "../../contract/rows.ts";
import { winnerIn, type Ledger } from "../../ranking/ledger.ts";
import type { Pair } from "../../ranking/pair.ts";
import { MATCHES, PAIRS } from "../disk/work-files.ts";
import { mergeOrder, toAppend } from "./merge-order.ts";
import { rowOfEntry, type PeoplesRow } from "./ruling-entries.ts";

interface Copies {
  journal: RulingEntry[];
  /** The rows that the ledger has, each with an id. */
  matches: PeoplesRow[];
}

export function describeMissing({ pairs, rows }: RulingCopies["missing"]): string {
  const lost = [
    ...(rows.length > 0 ? [`${MATCHES} has lost ${rows.length} of people's rulings`] : []),
    ...(pairs.length > 0 ? [`${PAIRS} has lost ${pairs.length} of the pairs that people ruled on`] : []),
  ];
  return lost.join(", and ");
}

/**
 * Compares people's rows in review.jsonl with those in matches.jsonl, pair by pair. What the judge's files lack is added
 * to the ledger, which then reads as those files will once they are repaired.
 */
export class RulingCopies {
  /** In the ledger, and still to be appended to pairs.jsonl and matches.jsonl. */
  readonly missing = { pairs: [] as PairRow[], rows: [] as PeoplesRow[] };
  /** Still to be appended to review.jsonl, by pair. */
  readonly unjournalled = new Map<string, PeoplesRow[]>();
  readonly #byPair = new Map<string, Copies>();
  /** Pairs with new rows. One that the ledger lacks stays here, since it may yet come. */
  readonly #toMerge = new Set<string>();
  /** How often each row without an id has come, by its hash. */
  readonly #repeats = new Map<string, number>();

  constructor(private readonly ledger: Ledger) {}

  /** The pairs whose rulings stand in review.jsonl, but cannot count. */
  get unlistedPairs(): string[] {
    return [...this.#toMerge].filter((id) => this.#byPair.get(id)!.journal.at(-1)?.row.review.action === "rule");
  }

  addEntry(entry: RulingEntry): void {
    this.#copiesOf(entry.row.pair).journal.push(entry);
  }

  addRow(row: PeoplesRow): void {
    this.#copiesOf(row.pair).matches.push({ ...row, review: { ...row.review, id: row.review.id ?? this.#idFor(row) } });
  }

  /** Call it once all three files are read. */
  merge(): void {
    for (const id of this.#toMerge) {
      const copies = this.#byPair.get(id)!;
      const pair = this.ledger.pairs.get(id) ?? this.#restorePair(id, copies);
      if (!pair) continue;
      this.#mergePair(pair, copies);
      this.#toMerge.delete(id);
    }
  }

  #copiesOf(pair: string): Copies {
    this.#toMerge.add(pair);
    if (!this.#byPair.has(pair)) this.#byPair.set(pair, { journal: [], matches: [] });
    return this.#byPair.get(pair)!;
  }

  /** The same at every reading, so that a row written by hand is journalled once. */
  #idFor(row: PeoplesRow): string {
    const hash = sha256(JSON.stringify(row)).slice(0, 16);
    this.#repeats.set(hash, (this.#repeats.get(hash) ?? 0) + 1);
    return `${hash}-${this.#repeats.get(hash)}`;
  }

  #restorePair(id: string, { journal }: Copies): Pair | undefined {
    const kept = journal.findLast(({ pair }) => pair?.pair === id && pair.a.sha256 !== pair.b.sha256)?.pair;
    // Beside a summary, a few pairs would stand in for the judge's whole ranking.
    if (!kept || this.ledger.summary) return undefined;
    const lastNamed = (image: ImageRef): ImageRef => this.ledger.images.get(image.sha256) ?? image;
    const usual = newPairRow(lastNamed(kept.a), lastNamed(kept.b), kept.images);
    const row = { ...usual, pair: id, orders: kept.orders ?? usual.orders };
    this.missing.pairs.push(row);
    this.ledger.addPair(row);
    return this.ledger.pairs.get(id);
  }

  #mergePair(pair: Pair, copies: Copies): void {
    const rows = new Map<string, PeoplesRow>();
    const keyOf = (row: PeoplesRow): string => {
      // A row that was copied by hand and changed keeps its id, but is another ruling.
      const key = `${row.review.action} ${winnerIn(pair, row)} ${row.review.id}`;
      rows.set(key, row);
      return key;
    };
    const inMatches = copies.matches.map(keyOf);
    const inJournal = copies.journal.map((entry) => keyOf(rowOfEntry(pair, entry)));
    const merged = mergeOrder(inJournal, inMatches);
    const lackedBy = (file: string[]): PeoplesRow[] => toAppend(file, merged).map((key) => rows.get(key)!);

    const unjournalled = lackedBy(inJournal);
    if (unjournalled.length > 0) this.unjournalled.set(pair.pair, unjournalled);
    else this.unjournalled.delete(pair.pair);
    for (const row of lackedBy(inMatches)) {
      copies.matches.push(row);
      this.ledger.addMatch(row, 0);
      if (!this.ledger.summary) this.missing.rows.push(row);
    }
  }
}
