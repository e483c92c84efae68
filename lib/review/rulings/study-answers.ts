import { isDeepStrictEqual } from "node:util";
import type { NewJournalEntry } from "../../contract/journal/journal-entries.ts";
import { drawOfKey } from "../../contract/study.ts";
import { tasksOfQuestions, type Task } from "../../db/tables/tasks.ts";
import type { Writer } from "../../folder/records/writer.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { imagesOf, voteOf } from "../tasks/task.ts";

function entryFor({ journal }: ServedBatch, task: Task): NewJournalEntry[] {
  const vote = task.state === "answered" ? voteOf(task) : null;
  if (isDeepStrictEqual(journal.studyAnswers.get(task.id)?.vote ?? null, vote)) return [];
  const [left = "", right = ""] = imagesOf(task);
  const who = { by: task.reviewerName, account: task.reviewerId };
  return [
    { type: "study-answer", ...who, task: task.id, images: [left, right], drawn: drawOfKey(task.question), vote },
  ];
}

/** Makes the folder say what the votes on a study's questions say. They rule nothing, so a sign-off is no obstacle. */
export async function applyStudyAnswers(
  { db }: Context,
  batch: ServedBatch,
  writer: Writer,
  keys: readonly string[],
): Promise<void> {
  const tasks = await tasksOfQuestions(db.sql, batch.id, keys);
  await writer.appendStudyAnswers(tasks.flatMap((task) => entryFor(batch, task)));
}
