import { compareJudges, differ, partsOf, type JudgeComparison } from "../../agreement/judge-comparison.ts";
import { trialsOf, type Attempt, type Trial } from "../../agreement/judge-trials.ts";
import { otherSide } from "../../contract/new-rows.ts";
import type { Context } from "../context.ts";
import { tallySourceOf } from "../judge-tallies.ts";
import { storedTallies } from "./judge-view.ts";
import { rankedImage, type RankedImage } from "./ranked-image.ts";

interface ComparisonQuery {
  folder?: string;
  /** Entrants' ids; the others are held against the first. */
  judges?: string[];
}

interface JudgesAnswer {
  id: string;
  result: "same" | "open" | "opposite";
  reason: string | null;
}

interface DifferingPair {
  batch: { id: string; name: string };
  /** People's winner, and then the other image. */
  images: [RankedImage, RankedImage];
  spotCheck: boolean;
  answers: JudgesAnswer[];
}

export async function viewJudgeComparison(
  context: Context,
  { folder, judges }: ComparisonQuery,
): Promise<JudgeComparison> {
  const { counted } = await storedTallies(context, folder);
  return compareJudges(
    counted.flatMap(({ trials }) => trials),
    judges,
  );
}

/** Of a judge that changed its pick with the sides, neither reason is its answer. */
function answerOf({ id, score, judged: { judged, looks } }: Attempt): JudgesAnswer {
  const deciding = looks.find(({ winner, reason }) => reason && (winner ?? "abstained") === judged);
  return { id, result: score === 1 ? "same" : score === 0 ? "opposite" : "open", reason: deciding?.reason ?? null };
}

/** The tallies say how many such pairs each batch has, so only the batches on the page are opened. */
export async function viewJudgeDifferences(
  context: Context,
  { folder, judges, offset, limit }: ComparisonQuery & { offset: number; limit: number },
): Promise<{ total: number; pairs: DifferingPair[] }> {
  const { counted } = await storedTallies(context, folder);
  const comparison = compareJudges(
    counted.flatMap(({ trials }) => trials),
    judges,
  );
  const ids = comparison.judges.map(({ id }) => id);
  const pairs: DifferingPair[] = [];
  let start = 0;
  for (const { id, name, trials } of counted.sort((x, y) => (x.name < y.name ? -1 : 1))) {
    const [from, to] = [Math.max(0, offset - start), offset + limit - start];
    const own = trials.reduce((sum, tally) => sum + (differ(partsOf(tally.parts, ids)) ? tally.pairs : 0), 0);
    start += own;
    if (from >= own || to <= 0) continue;
    const batch = await context.batches.open(id);
    const snapshot = await batch.snapshot();
    const view = ({ pair, winner, isSpotCheck, attempts }: Trial): DifferingPair => ({
      batch: { id, name },
      images: [
        rankedImage(batch, snapshot, pair[winner].sha256),
        rankedImage(batch, snapshot, pair[otherSide(winner)].sha256),
      ],
      spotCheck: isSpotCheck,
      answers: partsOf(attempts, ids)!.map(answerOf),
    });
    const differing = trialsOf(batch.ledger.reviewed, tallySourceOf(batch)).filter(({ attempts }) =>
      differ(partsOf(attempts, ids)),
    );
    pairs.push(...differing.slice(from, to).map(view));
  }
  return { total: comparison.differing, pairs };
}
