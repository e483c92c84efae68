import type { Summary } from "../contract/journal/summary-entries.ts";
import type { Ledger } from "./ledger.ts";
import { scoreOf } from "./outcome.ts";
import type { Image, Pair } from "./pair.ts";

/** Games as parallel arrays over images numbered from 0: cheap to loop over, and to hand to a worker. */
export interface Games {
  /** The number of images. */
  size: number;
  a: Int32Array;
  b: Int32Array;
  /** Image a's share of each game. */
  score: Float64Array;
  /** Where only a verdict came. The games are then just its abstained pairs; `rowOf` gives each image's row. */
  totals?: { summary: Summary; rowOf: Int32Array };
}

/** The images and pairs that count, as they stood at one moment. */
export interface Tournament {
  /** `Games` refers to images by their place here. */
  images: Image[];
  games: Games;
  /** The pair of each game. */
  played: Pair[];
  abstained: Pair[];
  waiting: Pair[];
}

export function tournamentOf(ledger: Ledger, retired: ReadonlySet<string> = new Set()): Tournament {
  const images = [...ledger.images.values()].filter((image) => !retired.has(image.sha256));
  const places = new Int32Array(ledger.images.size).fill(-1);
  images.forEach((image, place) => (places[image.index] = place));

  const a = new Int32Array(ledger.pairs.size);
  const b = new Int32Array(ledger.pairs.size);
  const score = new Float64Array(ledger.pairs.size);
  const played: Pair[] = [];
  const abstained: Pair[] = [];
  const waiting: Pair[] = [];
  for (const pair of ledger.pairs.values()) {
    const first = places[pair.a.index]!;
    const second = places[pair.b.index]!;
    if (first < 0 || second < 0) continue;
    const { outcome } = pair;
    const share = scoreOf(outcome);
    if (share === null) {
      waiting.push(pair);
      continue;
    }
    if (outcome === "abstained") abstained.push(pair);
    a[played.length] = first;
    b[played.length] = second;
    score[played.length] = share;
    played.push(pair);
  }
  const count = played.length;
  const games: Games = {
    size: images.length,
    a: a.slice(0, count),
    b: b.slice(0, count),
    score: score.slice(0, count),
  };
  if (ledger.summary) games.totals = { summary: ledger.summary, rowOf: Int32Array.from(images, ({ index }) => index) };
  return { images, games, played, abstained, waiting };
}
