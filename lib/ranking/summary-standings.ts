import type { Summary } from "../contract/journal/summary-entries.ts";
import { CLOSE_RATIO, orderOf } from "./order.ts";
import { fitGames, type Fit } from "./strengths.ts";
import { canRankAgain } from "./summary.ts";
import type { Games } from "./tournament.ts";

type Row = Summary["rows"][number];
/** Two rows, the winner first where there is one. */
type Meeting = readonly [number, number];

/** `order` lists rows of the summary; `close` goes by place. */
interface Ordering extends Fit<Float64Array> {
  order: number[];
  close: boolean[];
}

/** The judge's own order. Between the images of a newly decided pair, nothing is established. */
function asJudged(rows: readonly Row[], decided: readonly Meeting[]): Ordering {
  const close = rows.map((row) => row.close);
  for (const meeting of decided) close.fill(true, Math.min(...meeting), Math.max(...meeting));
  const strengths = Float64Array.from(rows, (row) => row.strength);
  return { strengths, rounds: 0, converged: true, order: [...rows.keys()], close };
}

/** The fit sees only who met whom and each image's points, so any shares that add up to those give its very digits. */
function fitRoundRobin(rows: readonly Row[]): Fit<Float64Array> {
  const size = rows.length;
  const count = (size * (size - 1)) / 2;
  const games = { size, a: new Int32Array(count), b: new Int32Array(count), score: new Float64Array(count) };
  const points = rows.map(({ wins, ties }) => wins + ties / 2);
  for (let a = 0, game = 0; a < size; a++) {
    for (let b = a + 1; b < size; b++, game++) {
      games.a[game] = a;
      games.b[game] = b;
      games.score[game] = 0.5 + (points[a]! - points[b]!) / size;
    }
  }
  return fitGames(games);
}

/**
 * A cycle can span a gap only if an image above it lost to one below. The losses above the gap, less those that these
 * images dealt each other, count such games. A tie of unknown partners is taken to lie where it leaves the most doubt.
 */
function rankedAgain(rows: readonly Row[], tied: readonly Meeting[]): Ordering {
  const fit = fitRoundRobin(rows);
  const hashes = rows.map(({ sha256 }) => sha256);
  const order = [...orderOf(fit.strengths, hashes)];
  const partners = rows.map((): number[] => []);
  for (const [a, b] of tied) {
    partners[a]!.push(b);
    partners[b]!.push(a);
  }
  const above = new Set<number>();
  let upsets = 0;
  let unknownTies = 0;
  const close = order.map((row, place) => {
    upsets += rows[row]!.losses - above.size + partners[row]!.filter((partner) => above.has(partner)).length;
    unknownTies += rows[row]!.ties - partners[row]!.length;
    above.add(row);
    const isNarrow = fit.strengths[row]! < CLOSE_RATIO * fit.strengths[order[place + 1] ?? row]!;
    return isNarrow || upsets + Math.floor(unknownTies / 2) > 0;
  });
  return { ...fit, order, close };
}

/**
 * Works the results of a summary's abstained pairs, which are the only `games`, into its totals. A retired image leaves
 * the order, but its games stay in the others' totals, since nobody knows what they were.
 */
export function rankSummary(
  games: Games,
  { summary, rowOf }: NonNullable<Games["totals"]>,
): Fit<Float64Array> & Record<"order" | "wins" | "losses" | "ties", Int32Array> & { close: Uint8Array } {
  const rows = summary.rows.map((row) => ({ ...row }));
  const decided = [...games.score].flatMap((share, game): Meeting[] => {
    const [a, b] = [rowOf[games.a[game]!]!, rowOf[games.b[game]!]!];
    return share === 0.5 ? [] : [share > 0.5 ? [a, b] : [b, a]];
  });
  for (const meeting of decided) {
    rows[meeting[0]]!.wins++;
    rows[meeting[1]]!.losses++;
    for (const row of meeting) rows[row]!.ties--;
  }
  const isDecided = new Set(decided.flatMap(([x, y]) => [`${x} ${y}`, `${y} ${x}`]));
  const tied = summary.abstained.flatMap(({ a, b }): Meeting[] => (isDecided.has(`${a} ${b}`) ? [] : [[a, b]]));
  const full = decided.length > 0 && canRankAgain(summary) ? rankedAgain(rows, tied) : asJudged(rows, decided);

  const imageOf = new Map([...rowOf].map((row, image) => [row, image]));
  const order: number[] = [];
  const close = new Uint8Array(games.size);
  full.order.forEach((row, place) => {
    if (imageOf.has(row)) order.push(imageOf.get(row)!);
    if (full.close[place] && order.length > 0) close[order.length - 1] = 1;
  });
  const tally = (key: "wins" | "losses" | "ties"): Int32Array => rowOf.map((row) => rows[row]![key]);
  return {
    ...full,
    strengths: Float64Array.from(rowOf, (row) => full.strengths[row]!),
    order: Int32Array.from(order),
    close,
    wins: tally("wins"),
    losses: tally("losses"),
    ties: tally("ties"),
  };
}
