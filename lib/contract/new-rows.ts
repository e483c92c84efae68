import { pairId } from "./digest.ts";
import type { ImageRef, MatchRow, Order, PairRow, Side } from "./rows.ts";
import { localTime } from "./time.ts";

/** As much of a pair as a row of matches.jsonl needs. */
export type PairSides = Pick<PairRow, "pair" | "a" | "b" | "orders">;
export type RowDetails = Partial<
  Pick<MatchRow, "confidence" | "criteria" | "judge" | "at" | "reason" | "prompt_version" | "tokens" | "review">
>;

export function otherSide(side: Side): Side {
  return side === "a" ? "b" : "a";
}

/** The side in position 1. */
export function shownFirst(pair: Pick<PairRow, "orders">, order: Order): Side {
  return pair.orders?.[order][0] ?? (order === "1" ? "a" : "b");
}

export function newPairRow(a: ImageRef, b: ImageRef, images?: PairRow["images"], at: string = localTime()): PairRow {
  return {
    pair: pairId(a.sha256, b.sha256),
    a: { file: a.file, sha256: a.sha256 },
    b: { file: b.file, sha256: b.sha256 },
    orders: { "1": ["a", "b"], "2": ["b", "a"] },
    ...(images && { images }),
    at,
  };
}

/** The side that a pick of position 1 or 2 names. */
export function winnerOfPick(pair: Pick<PairRow, "orders">, order: Order, pick: "1" | "2" | "tie"): Side | null {
  if (pick === "tie") return null;
  return pick === "1" ? shownFirst(pair, order) : otherSide(shownFirst(pair, order));
}

export function newMatchRow(pair: PairSides, order: Order, winner: Side | null, details: RowDetails = {}): MatchRow {
  return {
    pair: pair.pair,
    order,
    pick: winner === null ? "tie" : winner === shownFirst(pair, order) ? "1" : "2",
    winner,
    winner_sha256: winner && pair[winner].sha256,
    confidence: details.confidence ?? null,
    criteria: details.criteria ?? null,
    judge: details.judge ?? null,
    at: details.at ?? localTime(),
    ...(details.reason && { reason: details.reason }),
    ...(details.prompt_version && { prompt_version: details.prompt_version }),
    ...(details.tokens && { tokens: details.tokens }),
    ...(details.review && { review: details.review }),
  };
}

/** JSON leaves these as they are, but Python's `splitlines`, with which the judge's tool reads, ends a line at each. */
const OTHER_LINE_ENDS = /[\u0085\u2028\u2029]/g;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A row as one line, spaced as the judge's own tool spaces it. */
export function formatLine(row: object): string {
  const line = JSON.stringify(row, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  return `${line.replace(OTHER_LINE_ENDS, escaped)}\n`;
}
