import type { Goal } from "../contract/goal.ts";
import type { Games, Tournament } from "../ranking/tournament.ts";

/** The pairs that have no answer yet. The abstained come first, then those that wait for the judge. */
export interface OpenPairs {
  a: Int32Array;
  b: Int32Array;
  abstained: number;
}

/** All that the choice of questions depends on, as plain data that a worker can take. */
export interface Situation {
  goal: Goal;
  hashes: string[];
  games: Games;
  open: OpenPairs;
  /** The keys of the cycles that people have answered. */
  asked: ReadonlySet<string>;
  /** The images without a game that need none. Their waiting pairs are not among the open ones. */
  excused: ReadonlySet<number>;
  /** The images that have come since the batch was sent back. */
  fresh: ReadonlySet<number>;
}

/** Images without a game, by hash. */
interface Unplayed {
  /** Those in no pair yet. They are numbered after the others. */
  entrants: readonly string[];
  excused: ReadonlySet<string>;
}

export function situationOf(
  tournament: Tournament,
  asked: ReadonlySet<string>,
  goal: Goal,
  { entrants, excused }: Unplayed = { entrants: [], excused: new Set() },
  isFresh: (sha256: string) => boolean = () => false,
): Situation {
  const { images, games, abstained, waiting } = tournament;
  const numbers = new Int32Array((images.at(-1)?.index ?? 0) + 1);
  images.forEach((image, number) => (numbers[image.index] = number));
  const pairs = [...abstained, ...waiting.filter(({ a, b }) => !excused.has(a.sha256) && !excused.has(b.sha256))];
  const open = { a: new Int32Array(pairs.length), b: new Int32Array(pairs.length), abstained: abstained.length };
  pairs.forEach(({ a, b }, pair) => {
    open.a[pair] = numbers[a.index]!;
    open.b[pair] = numbers[b.index]!;
  });
  const hashes = [...images.map((image) => image.sha256), ...entrants];
  return {
    goal,
    hashes,
    games: { ...games, size: hashes.length },
    open,
    asked,
    excused: new Set([...hashes.keys()].filter((number) => excused.has(hashes[number]!))),
    fresh: new Set([...hashes.keys()].filter((number) => isFresh(hashes[number]!))),
  };
}
