import { TiebreakError } from "../../contract/error.ts";
import { localTime } from "../../contract/time.ts";
import { isObject, newVerdict, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../batch/batch.ts";
import { writeVerdict } from "../results/save-verdict.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** Only a sign-off makes the verdict final once people have decided anything, so `review` then says it. */
export function withJudgeFinished(verdict: JsonObject, isReviewed: boolean): JsonObject {
  if (!isReviewed) return { ...verdict, status: "final" };
  return { ...verdict, review: { ...(isObject(verdict.review) && verdict.review), judge_finished: true } };
}

/** Takes that back, for a judge that goes on. */
export function withJudgeAtWork(verdict: JsonObject): JsonObject {
  const { review } = verdict;
  return { ...verdict, status: "draft", ...(isObject(review) && { review: { ...review, judge_finished: false } }) };
}

export function assertValid({ problems }: Snapshot): void {
  if (problems.length === 0) return;
  throw new TiebreakError("conflict", "invalid", `the verdict is not valid: ${problems.slice(0, 5).join("; ")}`);
}

/** Says that the judge is done, with the ranking brought up to date. A verdict that is not valid is refused. */
export function finishVerdict(batch: Batch, model?: string): Promise<void> {
  return batch.write(async () => {
    const snapshot = await batch.snapshot();
    assertValid(snapshot);
    await batch.verdictFile.edit(() => {
      const verdict: JsonObject =
        batch.verdictFile.readForEditing() ?? newVerdict("pairwise", "", snapshot.revision.started ?? undefined);
      const named = model ? { ...verdict, judge: { ...(isObject(verdict.judge) && verdict.judge), model } } : verdict;
      return { ...withJudgeFinished(named, batch.reviewed), updated: localTime() };
    });
    await writeVerdict(batch);
  });
}
