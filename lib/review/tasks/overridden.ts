import { OVERRIDDEN_BY, type Overrider } from "../../contract/overridden.ts";
import { isStudyQuestion } from "../../contract/study.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Ruling } from "../../ranking/pair.ts";
import { timelineOf } from "../../ranking/timeline.ts";
import { decisionsOf, pairsIn } from "./decisions.ts";
import { imagesOf, voteOf } from "./task.ts";

export interface Overridden {
  by: Overrider;
  message: string;
}

function overriderOf({ review }: Ruling, task: Task): Overrider {
  if (review.lead) return "lead";
  if (review.imported) return "import";
  if (review.accounts?.includes(task.reviewerId)) return "own";
  return review.question === task.question ? "outvoted" : "others";
}

function findOverrider(batch: Batch, task: Task): Overrider | undefined {
  if (task.state === "withdrawn") return "withdrawal";
  const accepted = batch.journal.acceptedCycles.get(task.question);
  if (voteOf(task)!.accept) {
    const order = pairsIn(batch, { images: imagesOf(task) }).find(
      ({ ruling }) => ruling?.review.question === task.question,
    );
    return order && !accepted ? overriderOf(order.ruling!, task) : undefined;
  }
  if (accepted) return accepted.tasks.length === 0 ? "lead" : "outvoted";
  for (const { left, right, winner } of decisionsOf(task)) {
    const pair = batch.ledger.between(left, right);
    if (pair?.ruling && (pair.ruling.winner && pair[pair.ruling.winner].sha256) !== winner)
      return overriderOf(pair.ruling, task);
    if (pair && !pair.ruling && timelineOf(pair).withdrawnAt >= Number(task.pickedAt)) return "withdrawal";
  }
  return undefined;
}

/** What the folder goes by in place of a task's vote, unless it says the same or nothing yet. */
export function overriddenOf(batch: Batch, task: Task): Overridden | undefined {
  const by = task.vote === null || isStudyQuestion(task.question) ? undefined : findOverrider(batch, task);
  return by && { by, message: OVERRIDDEN_BY[by] };
}
