import * as z from "zod";
import { deal } from "../../review/dealing/deal.ts";
import { dealAnywhere } from "../../review/study/deal-study.ts";
import { imagesOf, ownTask } from "../../review/tasks/task.ts";
import { setVote, skipTask, undoSkip } from "../../review/voting/vote.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import {
  acknowledgementSchema,
  dealRequestSchema,
  dealSchema,
  queueRequestSchema,
  seqSchema,
  voteRequestSchema,
} from "../schemas/task.ts";

export const taskRoutes = [
  route({
    method: "POST",
    path: "/batches/:batch/tasks",
    summary: "The reviewer's current task in a batch",
    access: "reviewer",
    body: dealRequestSchema,
    response: dealSchema,
    handle: async ({ runtime, actor, batch, body }) => deal(runtime, actor, await batch(), body),
  }),
  route({
    method: "POST",
    path: "/tasks",
    summary: "The reviewer's current task across their batches, moving on as each is settled, or from a study",
    access: "reviewer",
    body: queueRequestSchema,
    response: dealSchema,
    handle: ({ runtime, actor, body }) => dealAnywhere(runtime, actor, body),
  }),
  route({
    method: "POST",
    path: "/tasks/:task/vote",
    summary: "Vote, or revise a vote",
    access: "reviewer",
    body: voteRequestSchema,
    response: acknowledgementSchema,
    handle: ({ runtime, actor, params, body: { seq, insist, basedOn, ...vote } }) =>
      setVote(runtime, actor, params.task, vote, { seq, insist, basedOn }),
  }),
  route({
    method: "DELETE",
    path: "/tasks/:task/vote",
    summary: "Undo a vote; `seq` goes in the query or the body",
    access: "reviewer",
    query: z.object({ seq: z.coerce.number().int().min(0).optional() }),
    body: z.object({ seq: seqSchema }),
    response: acknowledgementSchema,
    handle: ({ runtime, actor, params, query, body }) =>
      setVote(runtime, actor, params.task, null, { seq: query.seq ?? body.seq }),
  }),
  route({
    method: "POST",
    path: "/tasks/:task/skip",
    summary: "Put a task aside for this reviewer",
    access: "reviewer",
    response: okSchema,
    handle: async ({ runtime, actor, params, record }) => {
      const task = await ownTask(runtime, actor, params.task);
      await skipTask(runtime, actor, task.id);
      if (task.state === "open")
        await record({ type: "task.skipped", task: task.id, images: imagesOf(task) }, task.batchId);
      return OK;
    },
  }),
  route({
    method: "DELETE",
    path: "/tasks/:task/skip",
    summary: "Undo a skip",
    access: "reviewer",
    response: okSchema,
    handle: async ({ runtime, actor, params, record }) => {
      const task = await ownTask(runtime, actor, params.task);
      await undoSkip(runtime, actor, task.id);
      if (task.state === "skipped")
        await record({ type: "task.unskipped", task: task.id, images: imagesOf(task) }, task.batchId);
      return OK;
    },
  }),
];
