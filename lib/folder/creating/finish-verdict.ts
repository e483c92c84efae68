import { TiebreakError } from "../../contract/error.ts";
import { localTime } from "../../contract/time.ts";
import { isObject, newVerdict, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../batch/batch.ts";
import { writeVerdict } from "../results/save-verdict.ts";

/** Only a sign-off makes the verdict final once people have decided anything, so `review` then says it. */
export function withJudgeFinished(verdict: JsonObject, isReviewed: boolean): JsonObject {
  if (!isReviewed) return { ...verdict, status: "final" };
  return { ...verdict, review: { ...(isObject(verdict.review) && verdict.review), judge_finished: true } };
}

/** Says that the judge is done, with the ranking brought up to date. A verdict that is not valid is refused. */
export function finishVerdict(batch: Batch, model?: string): Promise<void> {
  return batch.write(async () => {
    const { problems, revision } = await batch.snapshot();
    if (problems.length > 0) {
      throw new TiebreakError("conflict", "invalid", `the verdict is not valid: ${problems.slice(0, 5).join("; ")}`);
    }
    await batch.verdictFile.edit(() => {
      const verdict: JsonObject =
        batch.verdictFile.readForEditing() ?? newVerdict("pairwise", "", revision.started ?? undefined);
      const named = model ? { ...verdict, judge: { ...(isObject(verdict.judge) && verdict.judge), model } } : verdict;
      return { ...withJudgeFinished(named, batch.reviewed), updated: localTime() };
    });
    await writeVerdict(batch);
  });
}
