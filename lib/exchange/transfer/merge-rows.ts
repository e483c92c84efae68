import { LIMITS } from "../../contract/limits.ts";
import { formatLine, otherSide, shownFirst } from "../../contract/new-rows.ts";
import { parseLine } from "../../contract/parsing/parse-line.ts";
import { matchRowSchema, pairRowSchema, type MatchRow, type PairRow } from "../../contract/rows.ts";
import type { Ledger } from "../../ranking/ledger.ts";
import type { Pair } from "../../ranking/pair.ts";
import { canonicalJson } from "../../ranking/subject.ts";

// Compares the lines of two copies of a work folder. Most are the same text, so only the rest are parsed.

function fits(line: string): boolean {
  return Buffer.byteLength(line) < LIMITS.bytesPerLine;
}

export function matchIn(line: string): MatchRow | undefined {
  return fits(line) ? parseLine(line, matchRowSchema).row : undefined;
}

/** Takes out each known line once, since a judge may well give the same look twice. Gives what is left of both. */
function cancel(
  lines: readonly string[],
  known: readonly string[],
  keyOf: (line: string) => string,
): [string[], string[]] {
  const unmatched = new Map<string, string[]>();
  for (const line of known) {
    const key = keyOf(line);
    if (!unmatched.get(key)?.push(line)) unmatched.set(key, [line]);
  }
  const rest = lines.filter((line) => unmatched.get(keyOf(line))?.pop() === undefined);
  return [rest, [...unmatched.values()].flat()];
}

function identityOf(line: string): string {
  const row = matchIn(line);
  return row ? (row.review?.id ?? canonicalJson(JSON.parse(line))) : line;
}

/** The lines of matches that are not among the known ones, however either is spaced. */
export function rowsBeyond(lines: readonly string[], known: readonly string[]): string[] {
  return cancel(...cancel(lines, known, (line) => line), identityOf)[0];
}

function turned(line: string, row: MatchRow, from: PairRow, to: Pair): string {
  const first = from[shownFirst(from, row.order)].sha256;
  const order = to[shownFirst(to, "1")].sha256 === first ? "1" : "2";
  const winner = row.winner && from.a.sha256 !== to.a.sha256 ? otherSide(row.winner) : row.winner;
  return order === row.order && winner === row.winner
    ? line
    : formatLine({ ...JSON.parse(line), order, winner }).trim();
}

interface PairsCompared {
  /** Their lines for the pairs that the ledger lacks. */
  lacking: string[];
  /** Rewords one of their matches for the ledger, where both made a pair with its sides the other way round. */
  turn: (line: string) => string;
}

export function comparePairs(ledger: Ledger, ours: readonly string[], theirs: readonly string[]): PairsCompared {
  const [lacking, shared] = [new Map<string, string>(), new Map<string, PairRow>()];
  const same = new Set(ours);
  for (const line of theirs.filter((line) => !same.has(line) && fits(line))) {
    const { row } = parseLine(line, pairRowSchema);
    if (!row || lacking.has(row.pair) || shared.has(row.pair)) continue;
    // A summary lists pairs too, which no file has.
    if (!ledger.summary && ledger.pairs.has(row.pair)) shared.set(row.pair, row);
    else lacking.set(row.pair, line);
  }
  function turn(line: string): string {
    const row = shared.size > 0 ? matchIn(line) : undefined;
    const from = row && shared.get(row.pair);
    return from ? turned(line, row, from, ledger.pairs.get(row.pair)!) : line;
  }
  return { lacking: [...lacking.values()], turn };
}
