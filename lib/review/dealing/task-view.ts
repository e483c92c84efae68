import { textIn } from "../../contract/verdict.ts";
import type { Task } from "../../db/tables/tasks.ts";
import { reviewerBriefingOf, type Briefing } from "../briefing.ts";
import { criteriaIn } from "../criteria.ts";
import type { ServedBatch } from "../served-batch.ts";
import { sizeOf, type Size } from "../served-image.ts";
import { imagesOf } from "../tasks/task.ts";
import { taskImageUrl } from "../urls.ts";

/** What stands above a question: whose it is, and what to look for. */
export interface BatchHeading extends Briefing {
  id: string;
  name: string;
  kind: string;
  criteria: string[];
}

/** A task as its reviewer sees it: no file name, hash, rank, look or other vote. */
export interface TaskView {
  id: string;
  kind: "pair" | "cycle";
  images: (Size & { url: string })[];
  seq: number;
  batch: BatchHeading;
}

export async function headingOf(batch: ServedBatch): Promise<BatchHeading> {
  const { id, name, verdict } = batch;
  return {
    id,
    name,
    kind: textIn(verdict?.kind, "pairwise"),
    ...(await reviewerBriefingOf(batch)),
    criteria: criteriaIn(batch),
  };
}

export async function viewTask(batch: ServedBatch, task: Task): Promise<TaskView> {
  const sizes = await Promise.all(imagesOf(task).map((image) => sizeOf(batch, image)));
  return {
    id: task.id,
    kind: sizes.length === 2 ? "pair" : "cycle",
    images: sizes.map((size, position) => ({
      url: taskImageUrl(task.id, position),
      width: size?.width ?? 0,
      height: size?.height ?? 0,
      ...((size?.frames ?? 1) > 1 && { frames: size?.frames }),
    })),
    seq: Math.max(0, task.seq),
    batch: await headingOf(batch),
  };
}
