import type { Answers, Reveal } from "../schemas/answers.ts";
import type { Task } from "../schemas/task.ts";
import { getQuery, type Query } from "./query.ts";

export type { Answer, Reveal } from "../schemas/answers.ts";

/** One's own answers in one batch, or with null in all, or in one study. */
export function answersQuery(batchId: string | null, study?: string): Query<Answers> {
  return batchId === null
    ? getQuery(["answers", study], `/answers${study === undefined ? "" : `?${new URLSearchParams({ study })}`}`)
    : getQuery(["batch", batchId, "answers"], `/batches/${batchId}/answers`);
}

export function revealQuery({ id, batch }: Task): Query<Reveal> {
  return { ...getQuery<Reveal>(["batch", batch.id, "reveal", id], `/tasks/${id}/reveal`), gcTime: 0 };
}
