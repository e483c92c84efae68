import type { Question } from "../../contract/question.ts";
import type { Vote } from "../../contract/vote.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Pair } from "../../ranking/pair.ts";
import type { Decision } from "../../ranking/rulings.ts";
import { imagesOf, voteOf } from "./task.ts";

const POSITION_PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;

function pairsAmong(images: readonly string[]): [string, string][] {
  return POSITION_PAIRS.filter(([, second]) => second < images.length).map(([first, second]) => [
    images[first]!,
    images[second]!,
  ]);
}

/** The pairs among a question's images. */
export function pairsIn(batch: Batch, { images }: Pick<Question, "images">): Pair[] {
  return pairsAmong(images).flatMap(([left, right]) => batch.ledger.between(left, right) ?? []);
}

/** What a vote on these images decides, each with its two images: one decision for a pair, three for an order. */
export function decisionsIn(images: readonly string[], vote: Vote, by: string): (Decision & { right: string })[] {
  const { pick, order, accept, ...remarks } = vote;
  if (accept) return [];
  const best = order?.map((position) => images[position]!);
  return pairsAmong(images).map(([left, right]) => {
    const picked = best ? (best.indexOf(left) < best.indexOf(right) ? "left" : "right") : pick;
    const winner = picked === "left" ? left : picked === "right" ? right : null;
    return { ...remarks, left, right, winner, bothBad: pick === "neither", by };
  });
}

/** For a task that has a vote. */
export function decisionsOf(task: Task): ReturnType<typeof decisionsIn> {
  return decisionsIn(imagesOf(task), voteOf(task)!, task.reviewerName);
}
