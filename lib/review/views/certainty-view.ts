import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Certainty } from "../../triage/certainty/certainty.ts";
import { LEVEL } from "../../triage/certainty/rank-draws.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { viewDeadHeat, type DeadHeatView } from "./dead-heat-view.ts";
import { rankedImageAt, type RankedImage } from "./ranked-image.ts";

const REVERSALS_LISTED = 20;

interface CertaintyView {
  subject: string;
  images: { sha256: string; file: string; best: number; interval: [number, number]; group: number }[];
  groups: number[];
  reversals: { count: number; fewest: boolean; winner: RankedImage; games: [RankedImage, RankedImage][] } | null;
  deadHeat: DeadHeatView | null;
  method: { level: number; seed: number; draws: number } | null;
  caveat?: string;
}

function viewReversals(batch: ServedBatch, snapshot: Snapshot, { reversals }: Certainty): CertaintyView["reversals"] {
  if (!reversals) return null;
  const { a, b, score } = snapshot.ranked.games;
  const at = (image: number): RankedImage => rankedImageAt(batch, snapshot, image);
  return {
    count: reversals.games.length,
    fewest: reversals.fewest,
    winner: at(reversals.winner),
    games: reversals.games
      .slice(0, REVERSALS_LISTED)
      .map((game) => (score[game] === 1 ? [at(a[game]!), at(b[game]!)] : [at(b[game]!), at(a[game]!)])),
  };
}

/** A verdict alone has no single games to draw from. */
async function certaintyOfLatest(
  { offload }: Context,
  batch: ServedBatch,
): Promise<{ snapshot: Snapshot; certainty: Certainty | null }> {
  const snapshot = await batch.snapshot();
  const {
    games,
    standings: { order, strengths },
  } = snapshot.ranked;
  if (games.totals) return { snapshot, certainty: null };
  return {
    snapshot,
    certainty: await batch.certainty.of(games, () => offload("certainty", games, { order, strengths })),
  };
}

/** How sure the current ranking is. */
export async function viewCertainty(context: Context, batch: ServedBatch): Promise<CertaintyView> {
  const { snapshot, certainty } = await batch.certaintyRuns.run(() => certaintyOfLatest(context, batch));
  const { ranked, locations } = snapshot;
  const about = { subject: snapshot.subject, deadHeat: viewDeadHeat(batch, snapshot) };
  if (!certainty) {
    return { ...about, images: [], groups: [], reversals: null, method: null, caveat: snapshot.report.caveat };
  }
  const { order } = ranked.standings;
  const groupOf = new Int32Array(order.length);
  certainty.groups.forEach((group, index) => group.forEach((image) => (groupOf[image] = index + 1)));
  return {
    ...about,
    images: Array.from(order, (image) => ({
      sha256: ranked.images[image]!.sha256,
      file: locations.fileOf(ranked.images[image]!),
      best: Number(certainty.best[image]!.toFixed(3)),
      interval: [certainty.from[image]!, certainty.to[image]!],
      group: groupOf[image]!,
    })),
    groups: certainty.groups.map((group) => group.length),
    reversals: viewReversals(batch, snapshot, certainty),
    method: { level: LEVEL, seed: certainty.seed, draws: certainty.draws },
  };
}
