import { forEachCycle, Lowest, type Triangle } from "./cycles.ts";
import { CLOSE_RATIO, equallyStrong, orderOf } from "./order.ts";
import { fitGames, type Fit } from "./strengths.ts";
import { rankSummary } from "./summary-standings.ts";
import type { Games } from "./tournament.ts";

const CYCLES_LISTED = 20;

/** Everything that follows from the games, as plain arrays that a worker can return. Places count from 0. */
export interface Standings extends Fit<Float64Array> {
  /** Images, strongest first. */
  order: Int32Array;
  /** By image, as are `strengths`, `wins`, `losses` and `ties`. */
  place: Int32Array;
  wins: Int32Array;
  losses: Int32Array;
  ties: Int32Array;
  /** By place: 1 where the order of that row and the next is not established. */
  close: Uint8Array;
  /** The best-ranked cycles, each starting at its best image. */
  cycles: Triangle[];
  cycleCount: number;
  topInCycle: boolean;
}

function placesIn(order: Int32Array): Int32Array {
  const place = new Int32Array(order.length);
  order.forEach((image, index) => (place[image] = index));
  return place;
}

function tally({ size, a, b, score }: Games): Pick<Standings, "wins" | "losses" | "ties"> {
  const wins = new Int32Array(size);
  const losses = new Int32Array(size);
  const ties = new Int32Array(size);
  score.forEach((share, game) => {
    (share === 0.5 ? ties : share > 0.5 ? wins : losses)[a[game]!]!++;
    (share === 0.5 ? ties : share > 0.5 ? losses : wins)[b[game]!]!++;
  });
  return { wins, losses, ties };
}

/** `reach` holds, by place, the lowest place in any cycle whose best image stands there. */
function surveyCycles(games: Games, place: Int32Array): { cycles: Triangle[]; count: number; reach: Int32Array } {
  const listed = new Lowest<Triangle>(CYCLES_LISTED);
  const reach = new Int32Array(games.size);
  let count = 0;
  forEachCycle(games, (x, y, z) => {
    count++;
    const best = Math.min(place[x]!, place[y]!, place[z]!);
    const worst = Math.max(place[x]!, place[y]!, place[z]!);
    const middle = place[x]! + place[y]! + place[z]! - best - worst;
    if (worst > reach[best]!) reach[best] = worst;
    const key = (best * games.size + middle) * games.size + worst;
    if (listed.admits(key)) listed.add(key, place[x] === best ? [x, y, z] : place[y] === best ? [y, z, x] : [z, x, y]);
  });
  return { cycles: listed.sorted(), count, reach };
}

/** `hashes` gives each image's SHA-256, which orders the equally strong. */
export function standingsOf(games: Games, hashes: readonly string[]): Standings {
  if (games.totals) {
    const ranked = rankSummary(games, games.totals);
    const { cycles, count, reach } = surveyCycles(games, placesIn(ranked.order));
    return { ...ranked, place: placesIn(ranked.order), cycles, cycleCount: count, topInCycle: (reach[0] ?? 0) > 0 };
  }
  const fit = fitGames(games);
  const order = orderOf(fit.strengths, hashes);
  const place = placesIn(order);
  const { cycles, count, reach } = surveyCycles(games, place);

  const metNext = new Uint8Array(games.size);
  games.a.forEach((a, game) => {
    const b = games.b[game]!;
    if (Math.abs(place[a]! - place[b]!) === 1) metNext[Math.min(place[a]!, place[b]!)] = 1;
  });
  const close = new Uint8Array(games.size);
  let spannedTo = 0;
  for (let row = 0; row < games.size - 1; row++) {
    spannedTo = Math.max(spannedTo, reach[row]!);
    const narrow = fit.strengths[order[row]!]! < CLOSE_RATIO * fit.strengths[order[row + 1]!]!;
    close[row] = narrow || !metNext[row] || spannedTo > row ? 1 : 0;
  }
  return { ...fit, ...tally(games), order, place, close, cycles, cycleCount: count, topInCycle: (reach[0] ?? 0) > 0 };
}

/** The images that share the top strength: several in a dead heat. */
export function leadersOf({ order, strengths }: Standings): number[] {
  const end = order.findIndex((image, row) => row > 0 && !equallyStrong(strengths[order[0]!]!, strengths[image]!));
  return [...order.subarray(0, end < 0 ? order.length : end)];
}
