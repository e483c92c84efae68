import { shownFirst } from "../../contract/new-rows.ts";
import type { Question } from "../../contract/question.ts";
import type { Confidence, Side } from "../../contract/rows.ts";
import type { Vote } from "../../contract/vote.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Pair, Row } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { sizeOf } from "../served-image.ts";
import { pairsIn } from "../tasks/decisions.ts";
import { imagesOf, voteOf } from "../tasks/task.ts";
import { imageUrl } from "../urls.ts";

/** A look or a ruling. Images are named by their positions in the view. */
interface RowView {
  shown: number[];
  winner: number | null;
  by: string | null;
  confidence: Confidence | null;
  criteria: string[];
  note: string | null;
}

export interface DisagreementView {
  kind: Question["kind"];
  images: { sha256: string; file: string; url: string; width: number; height: number }[];
  votes: { by: string; at: string; excluded: boolean; vote: Vote }[];
  looks: RowView[];
  rulings: RowView[];
  /** Who accepted it as a true cycle. */
  acceptedBy: string | null;
}

/** The vote as it would have been cast with the images in another order. */
function withImagesAs(task: Task, images: string[]): Vote {
  const vote = voteOf(task)!;
  const positions = imagesOf(task).map((image) => images.indexOf(image));
  if (vote.order) return { ...vote, order: vote.order.map((position) => positions[position]!) };
  if (positions[0] === 0 || (vote.pick !== "left" && vote.pick !== "right")) return vote;
  return { ...vote, pick: vote.pick === "left" ? "right" : "left" };
}

function viewRow(pair: Pair, row: Row, images: string[]): RowView {
  const positionOf = (side: Side): number => images.indexOf(pair[side].sha256);
  const { review, order, winner, confidence, criteria } = row;
  return {
    shown: (shownFirst(pair, order) === "a" ? (["a", "b"] as const) : (["b", "a"] as const)).map(positionOf),
    winner: winner && positionOf(winner),
    by: review ? (review.voters?.join(" and ") ?? authorOf({ ...row, review })) : row.judge,
    confidence,
    criteria: criteria ?? [],
    note: review?.note ?? row.reason ?? null,
  };
}

/** All that was said of a question, for a lead. `tasks` are those with a vote. */
export async function viewDisagreement(
  batch: ServedBatch,
  question: Question,
  tasks: Task[],
): Promise<DisagreementView> {
  const { kind, key, images } = question;
  const pairs = pairsIn(batch, question);
  const viewImage = async (sha256: string): Promise<DisagreementView["images"][number]> => ({
    sha256,
    file: (await batch.images.find(sha256))?.file ?? batch.ledger.images.get(sha256)?.file ?? sha256,
    url: imageUrl(batch.id, sha256),
    ...((await sizeOf(batch, sha256)) ?? { width: 0, height: 0 }),
  });
  return {
    kind,
    images: await Promise.all(images.map(viewImage)),
    votes: tasks.map((task) => ({
      by: task.reviewerName,
      at: task.votedAt!.toISOString(),
      excluded: task.state === "excluded",
      vote: withImagesAs(task, images),
    })),
    looks: pairs.flatMap((pair) => pair.looks.map((look) => viewRow(pair, look, images))),
    rulings: pairs.flatMap((pair) => (pair.ruling ? [viewRow(pair, pair.ruling, images)] : [])),
    acceptedBy: batch.journal.acceptedCycles.get(key)?.by ?? null,
  };
}
