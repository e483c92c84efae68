import { API_ROOT } from "../../contract/api-root.ts";
import { shownFirst } from "../../contract/new-rows.ts";
import type { Confidence, Order, Side } from "../../contract/rows.ts";
import { findComposite } from "../../folder/batch/composites.ts";
import { gameBetween, resultFor, type GameResult, type GameView } from "../../ranking/game-view.ts";
import type { Pair, Row } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { renderComposite, sizeOf, type Picture, type Size } from "../served-image.ts";
import { assertPairOf, type Sides } from "../voting/lead-ruling.ts";
import { rankedImage, type RankedImage } from "./ranked-image.ts";

type Position = keyof Sides;
type PairImage = RankedImage & { size: Size | null; retired: boolean };

interface HistoryRow {
  action: "look" | "rule" | "withdraw";
  order: Order;
  first: Position;
  winner: Position | null;
  bothBad: boolean;
  by: string | null;
  voters: string[];
  source: "lead" | "spot check" | "cycle" | "undo" | null;
  confidence: Confidence | null;
  criteria: string[];
  note: string | null;
  reason: string | null;
  prompt: string | null;
  at: string | null;
  stands: boolean;
}

interface PairView extends GameView {
  pair: string | null;
  ruling: { id: string | null; direct: boolean } | null;
  left: PairImage;
  right: PairImage;
  judged: GameResult;
  history: HistoryRow[];
  otherLooks: HistoryRow[];
  composites: Record<Order, string | null>;
}

function sourceOf({ review }: Row): HistoryRow["source"] {
  if (review?.retracts) return "undo";
  if (review?.lead === true) return "lead";
  if (review?.spot_check === true) return "spot check";
  return review?.question?.startsWith("cycle:") ? "cycle" : null;
}

function historyOf(pair: Pair, rows: readonly Row[], left: string): HistoryRow[] {
  const positionOf = (side: Side): Position => (pair[side].sha256 === left ? "left" : "right");
  return rows.map((row) => {
    const { review, order, winner, confidence, criteria, at } = row;
    return {
      action: !review ? "look" : review.action === "rule" ? "rule" : "withdraw",
      order,
      first: positionOf(shownFirst(pair, order)),
      winner: winner && positionOf(winner),
      bothBad: review?.both_bad ?? false,
      by: review ? authorOf({ ...row, review }) : row.judge,
      voters: review?.voters ?? [],
      source: sourceOf(row),
      confidence,
      criteria: criteria ?? [],
      note: review?.note ?? null,
      reason: row.reason ?? null,
      prompt: row.prompt_version ?? null,
      at,
      stands: row === pair.ruling,
    };
  });
}

/** Any two images, whether they met or not, with all that was said of them. Results are the left image's. */
export async function viewPair(batch: ServedBatch, sides: Sides): Promise<PairView> {
  await assertPairOf(batch, sides);
  const snapshot = await batch.snapshot();
  const imageOf = async (sha256: string): Promise<PairImage> => ({
    ...rankedImage(batch, snapshot, sha256),
    size: await sizeOf(batch, sha256),
    retired: batch.journal.retired.has(sha256),
  });
  const [left, right] = await Promise.all([imageOf(sides.left), imageOf(sides.right)]);
  const pair = batch.ledger.between(sides.left, sides.right);
  const game = gameBetween(batch.ledger, sides.left, sides.right);
  const compositeOf = async (order: Order): Promise<string | null> =>
    pair && (await findComposite(batch, pair, order))
      ? `${API_ROOT}/batches/${batch.id}/pairs/${sides.left}/${sides.right}/composites/${order}`
      : null;
  return {
    pair: pair?.pair ?? null,
    ruling: pair?.ruling ? { id: pair.ruling.review.id ?? null, direct: pair.ruling.review.lead === true } : null,
    left,
    right,
    ...game,
    judged: pair ? resultFor(pair, sides.left, pair.judged) : game.result,
    history: pair ? historyOf(pair, pair.rows, sides.left) : [],
    otherLooks: pair ? historyOf(pair, batch.records.otherLooks.at(pair), sides.left) : [],
    composites: { "1": await compositeOf("1"), "2": await compositeOf("2") },
  };
}

export function showComposite(context: Context, batch: ServedBatch, sides: Sides, order: string): Promise<Picture> {
  return renderComposite(context, batch, batch.ledger.between(sides.left, sides.right), order);
}
