import { isDeepStrictEqual } from "node:util";
import type { Vote } from "../../lib/contract/vote.ts";
import { openDatabase } from "../../lib/db/database.ts";
import type { Task } from "../../lib/db/tables/tasks.ts";
import { Batch } from "../../lib/folder/batch/batch.ts";
import { decisionsOf } from "../../lib/review/tasks/decisions.ts";
import { tally, type Rule } from "../../lib/review/tasks/rule.ts";
import { byQuestion, voteOf } from "../../lib/review/tasks/task.ts";

interface Left {
  dataDir: string;
  database: string | undefined;
  workDir: string;
  batchId: string;
  rule: Rule;
}

/** Reads what a stopped server left. A vote is lost if the database lacks it, or it decides and the folder lacks it. */
export async function checkVotes(
  left: Left,
  acknowledged: Map<string, Vote>,
): Promise<{ lost: number; "over-dealt": number }> {
  const db = await openDatabase(left.dataDir, left.database);
  const tasks = (await db.task.findMany({ where: { batchId: left.batchId } })) as Task[];
  await db.$disconnect();
  const { ledger } = await Batch.open(left.workDir);
  const isRuled = (task: Task): boolean =>
    decisionsOf(task).every(({ left, right, winner }) => {
      const pair = ledger.between(left, right)!;
      return pair.rulings.some((row) => row.review.tasks?.includes(task.id) && pair[row.winner!].sha256 === winner);
    });

  const questions = [...byQuestion(tasks.filter(({ state }) => state === "answered" || state === "open")).values()];
  const unruled = new Set(questions.flatMap((own) => tally(own, left.rule).deciding.filter((task) => !isRuled(task))));
  const kept = questions
    .flat()
    .filter((task) => isDeepStrictEqual(voteOf(task), acknowledged.get(task.id)) && !unruled.has(task));
  const needOf = (own: Task[]): number => {
    if (left.rule === "one") return 1;
    return tally(own.toSorted((x, y) => Number(x.dealtAt) - Number(y.dealtAt)).slice(0, 2), left.rule).deciding.length >
      0
      ? 2
      : 3;
  };
  return {
    lost: acknowledged.size - kept.length,
    "over-dealt": questions.filter((own) => own.length > needOf(own)).length,
  };
}
