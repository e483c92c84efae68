import type { DrawnPair } from "./draw.ts";
import { areRivals, NO_SOURCE, type SelectedBatch, type Selection } from "./selection.ts";
import type { Basis } from "./standings.ts";
import type { StudyBatch } from "./tally.ts";

// What lies behind a leaderboard's figures, image by image.

export interface Score {
  wins: number;
  ties: number;
  losses: number;
}

export type Scores = Record<Basis, Score>;

const noScore = (): Score => ({ wins: 0, ties: 0, losses: 0 });
const noScores = (): Scores => ({ judge: noScore(), imported: noScore(), drawn: noScore() });

function addTo(score: Score, { wins, ties, losses }: Score): void {
  score.wins += wins;
  score.ties += ties;
  score.losses += losses;
}

/** Everything that was said on a batch's pairs of rivals, once from each image's side. */
function eachResult(selected: SelectedBatch, visit: (a: number, b: number, basis: Basis, score: Score) => void): void {
  const both = (a: number, b: number, basis: Basis, wins: number, ties: number, losses: number): void => {
    if (!areRivals(selected, a, b)) return;
    visit(a, b, basis, { wins, ties, losses });
    visit(b, a, basis, { wins: losses, ties, losses: wins });
  };
  const one = (a: number, b: number, basis: Basis, share: number): void =>
    both(a, b, basis, Number(share === 1), Number(share === 0.5), Number(share === 0));
  for (const { a, b, judge, votes } of selected.batch.pairs) {
    if (judge !== undefined) one(a, b, "judge", judge);
    if (votes) both(a, b, "imported", votes.a, votes.tie, votes.b);
  }
  for (const { a, b, score } of selected.batch.answers) one(a, b, "drawn", score);
}

/** Each source that has an image for one prompt, with how it did there. */
export function promptRow(selected: SelectedBatch): ({ source: number; images: number[] } & Scores)[] {
  const cells = new Map<number, { source: number; images: number[] } & Scores>();
  selected.sourceOf.forEach((source, image) => {
    if (source !== NO_SOURCE && !cells.get(source)?.images.push(image))
      cells.set(source, { source, images: [image], ...noScores() });
  });
  eachResult(selected, (a, _b, basis, score) => addTo(cells.get(selected.sourceOf[a]!)![basis], score));
  return [...cells.values()];
}

/** The pairs of two sources on which anything was said. Image `a` is the first source's, and so are the scores. */
export function pairsBetween<Batch extends StudyBatch>(
  { sources, batches }: Selection<Batch>,
  source: string,
  rival: string,
): (DrawnPair<Batch> & Scores)[] {
  const [own, other] = [sources.indexOf(source), sources.indexOf(rival)];
  return batches.flatMap((selected) => {
    const pairs = new Map<string, DrawnPair<Batch> & Scores>();
    eachResult(selected, (a, b, basis, score) => {
      if (selected.sourceOf[a] !== own || selected.sourceOf[b] !== other) return;
      const key = `${a} ${b}`;
      if (!pairs.has(key)) pairs.set(key, { batch: selected.batch, a, b, ...noScores() });
      addTo(pairs.get(key)![basis], score);
    });
    return [...pairs.values()];
  });
}
