import { pairId } from "../contract/digest.ts";
import type { Summary } from "../contract/journal/summary-entries.ts";
import { LIMITS } from "../contract/limits.ts";

type Row = Summary["rows"][number];

function gamesOf({ wins, losses, ties }: Row): number {
  return wins + losses + ties;
}

export function gameCount({ rows }: Summary): number {
  return Math.floor(rows.reduce((sum, row) => sum + gamesOf(row), 0) / 2);
}

/** Where every image met every other once, wins and ties alone fix the strengths. */
export function canRankAgain({ rows }: Summary): boolean {
  return (
    rows.length <= LIMITS.imagesRankedFromTotals &&
    rows.every((row) => gamesOf(row) === rows.length - 1) &&
    rows.reduce((balance, { wins, losses }) => balance + wins - losses, 0) === 0
  );
}

/** What a reader of the ranking must know, in words. */
export function caveatOf(summary: Summary): string {
  const missing =
    "This folder has a verdict but no pairs.jsonl, so the judge’s single games and its cycles are unknown.";
  if (canRankAgain(summary)) {
    return `${missing} Every image met every other, so a ruling ranks the batch again exactly. Rows that a cycle might join count as too close to call.`;
  }
  const cause =
    summary.rows.length > LIMITS.imagesRankedFromTotals
      ? `It has more than ${LIMITS.imagesRankedFromTotals} images`
      : "Not every image met every other";
  return `${missing} ${cause}, so the strengths cannot be worked out again. A ruling is recorded, the judge’s order stays, and the order of the rows from one of its images to the other is not established.`;
}

function pairsOf({ rows, abstained }: Summary): Map<string, string[]> {
  const pairs = abstained.map(({ a, b }) => [rows[a]!.sha256, rows[b]!.sha256] as [string, string]);
  return new Map(pairs.map((images) => [pairId(...images), images]));
}

/**
 * Whether `later` is `earlier` with nothing but people's decisions worked in: rulings on some of the pairs in `ruled`,
 * and some of the images in `retired` left out. It is told by content, since a judge may keep or drop any key of ours.
 */
export function followsFrom(
  earlier: Summary,
  later: Summary,
  ruled: ReadonlySet<string>,
  retired: Pick<ReadonlySet<string>, "has">,
): boolean {
  const now = new Map(later.rows.map((row) => [row.sha256, row]));
  const kept = earlier.rows.filter(({ sha256 }) => now.has(sha256));
  if (kept.length < now.size || earlier.rows.some(({ sha256 }) => !now.has(sha256) && !retired.has(sha256)))
    return false;

  const [openThen, openNow] = [pairsOf(earlier), pairsOf(later)];
  if ([...openNow.keys()].some((id) => !openThen.has(id))) return false;
  const settled = new Map<string, number>();
  for (const [id, images] of openThen) {
    if (openNow.has(id) || !images.every((image) => now.has(image))) continue;
    if (!ruled.has(id)) return false;
    for (const image of images) settled.set(image, (settled.get(image) ?? 0) + 1);
  }

  const changes = kept.map((then) => ({ then, row: now.get(then.sha256)! }));
  const countsFit = changes.every(
    ({ then, row }) =>
      gamesOf(row) === gamesOf(then) &&
      row.wins >= then.wins &&
      row.losses >= then.losses &&
      then.ties - row.ties <= (settled.get(row.sha256) ?? 0),
  );
  const wasRankedAgain = canRankAgain(earlier) && changes.some(({ then, row }) => row.ties !== then.ties);
  const standsAlike = changes.every(
    ({ then, row }, place) => row === later.rows[place] && row.strength.toFixed(3) === then.strength.toFixed(3),
  );
  return countsFit && (wasRankedAgain || standsAlike);
}
