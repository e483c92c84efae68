import { pairId } from "../contract/digest.ts";
import type { Summary } from "../contract/journal/summary-entries.ts";
import type { ImageRef, MatchRow, PairRow, Side } from "../contract/rows.ts";
import { NamedCriteria } from "../contract/rubric.ts";
import { AbstainedPair, Pair, type Image, type Row } from "./pair.ts";

/** A row of matches.jsonl whose pair is not in pairs.jsonl. */
interface Stray {
  row: MatchRow;
  line: number;
}

/** By hash where the row gives one, since a repeated row of pairs.jsonl may have a and b the other way round. */
export function winnerIn(pair: Pair, row: MatchRow): Side | null {
  if (row.winner === null) return null;
  if (row.winner_sha256 === pair.a.sha256) return "a";
  return row.winner_sha256 === pair.b.sha256 ? "b" : row.winner;
}

export function rowOf(pair: Pair, row: MatchRow): Row {
  return {
    order: row.order,
    winner: winnerIn(pair, row),
    confidence: row.confidence ?? null,
    criteria: row.criteria ?? null,
    judge: row.judge ?? null,
    at: row.at ?? null,
    reason: row.reason,
    prompt_version: row.prompt_version,
    tokens: row.tokens,
    standsFor: row.stands_for,
    review: row.review,
  };
}

/** One number for two images, in either order. */
function placeOf({ index: x }: Image, { index: y }: Image): number {
  return x > y ? (x * (x + 1)) / 2 + y : (y * (y + 1)) / 2 + x;
}

/** The rows of pairs.jsonl and matches.jsonl, indexed. Rows are added one at a time, as the files grow. */
export class Ledger {
  readonly images = new Map<string, Image>();
  readonly pairs = new Map<string, Pair>();
  /** Pairs with a row of people's, standing or not. */
  readonly reviewed = new Set<Pair>();
  /** Kept aside by pair id, since the pair's own row may yet come. */
  readonly strays = new Map<string, Stray[]>();
  /** The `restate` rows in the file. They never count. */
  readonly restated: MatchRow[] = [];
  readonly criteria = new NamedCriteria();
  /** Made when first asked for, since ranking needs none. */
  #byImages?: Map<number, Pair>;

  /** A summary stands in for both files: its rows are the images, and its abstained pairs the only pairs. */
  constructor(readonly summary: Summary | null = null) {
    const images = summary?.rows.map((row) => this.addImage(row)) ?? [];
    for (const { a, b, reason } of summary?.abstained ?? []) {
      const id = pairId(images[a]!.sha256, images[b]!.sha256);
      this.pairs.set(id, new AbstainedPair(id, images[a]!, images[b]!, reason));
    }
  }

  static of(pairs: Iterable<PairRow>, matches: Iterable<MatchRow>): Ledger {
    const ledger = new Ledger();
    let line = 0;
    for (const row of pairs) if (row.a.sha256 !== row.b.sha256) ledger.addPair(row);
    for (const row of matches) ledger.addMatch(row, ++line);
    return ledger;
  }

  addPair(row: PairRow): void {
    const a = this.addImage(row.a);
    const b = this.addImage(row.b);
    if (this.pairs.has(row.pair)) return;
    // Nearly every pair has the usual orders, which need no copy each.
    const usual = row.orders?.["1"][0] === "a" && row.orders["2"][0] === "b";
    const pair = new Pair(row.pair, a, b, usual ? undefined : row.orders, row.images);
    this.pairs.set(row.pair, pair);
    this.#byImages?.set(placeOf(a, b), pair);
    const early = this.strays.get(row.pair);
    if (!early) return;
    this.strays.delete(row.pair);
    for (const stray of early) this.addMatch(stray.row, stray.line);
  }

  addImage({ file, sha256 }: ImageRef): Image {
    let image = this.images.get(sha256);
    if (image) image.file = file;
    else this.images.set(sha256, (image = { file, sha256, index: this.images.size }));
    return image;
  }

  addMatch(row: MatchRow, line: number): void {
    if (row.review?.action === "restate") {
      this.restated.push(row);
      return;
    }
    const pair = this.pairs.get(row.pair);
    if (!pair) {
      const strays = this.strays.get(row.pair) ?? [];
      strays.push({ row, line });
      this.strays.set(row.pair, strays);
      return;
    }
    pair.add(rowOf(pair, row));
    if (row.review) this.reviewed.add(pair);
    else this.criteria.add(row.criteria);
  }

  /** The pair of two images, given by hash in either order. Another tool may have made its id otherwise. */
  between(first: string, second: string): Pair | undefined {
    const [a, b] = [this.images.get(first), this.images.get(second)];
    this.#byImages ??= new Map(Array.from(this.pairs.values(), (pair) => [placeOf(pair.a, pair.b), pair]));
    return a && b && this.#byImages.get(placeOf(a, b));
  }
}
