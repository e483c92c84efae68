import { goalSchema } from "../../contract/goal.ts";
import type { Context } from "../../review/context.ts";
import { currentStanding } from "../../review/goal/current-standing.ts";
import { viewGoal, type GoalView } from "../../review/goal/goal-view.ts";
import { setGoal } from "../../review/goal/set-goal.ts";
import type { ServedBatch } from "../../review/served-batch.ts";
import { beginPeopleOnly, plainFolders } from "../../runtime/people-only.ts";
import { progressIn } from "../../standing/settlement.ts";
import { blindStanding } from "../../standing/stage.ts";
import { route } from "../route.ts";
import {
  blindProgressSchema,
  goalViewSchema,
  peopleOnlyRequestSchema,
  peopleOnlySchema,
  plainFoldersSchema,
} from "../schemas/goal.ts";

async function goalNow(context: Context, batch: ServedBatch): Promise<GoalView> {
  const { snapshot, plan } = await currentStanding(context, batch);
  return viewGoal(batch, snapshot, plan);
}

export const goalRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/progress",
    summary: "How far the batch is from its goal, naming no image",
    access: "reviewer",
    response: blindProgressSchema,
    handle: async ({ runtime, batch }) => {
      const { plan, standing } = await currentStanding(runtime, await batch());
      return { ...progressIn(plan), ...blindStanding(standing) };
    },
  }),
  route({
    method: "GET",
    path: "/batches/:batch/goal",
    summary: "The goal, whether it is settled, and which images meet it",
    access: "lead",
    response: goalViewSchema,
    handle: async ({ runtime, batch }) => goalNow(runtime, await batch()),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/goal",
    summary: "Give the batch a goal of its own",
    access: "lead",
    body: goalSchema,
    response: goalViewSchema,
    handle: async ({ runtime, actor, batch, body }) => {
      await setGoal(runtime, actor, await batch(), body);
      return goalNow(runtime, await batch());
    },
  }),
  route({
    method: "GET",
    path: "/folders",
    summary: "Folders of images that are no batch yet",
    access: "lead",
    response: plainFoldersSchema,
    handle: async ({ runtime }) => ({
      folders: (await plainFolders(runtime)).map(({ id, name, images }) => ({ id, name, images })),
    }),
  }),
  route({
    method: "POST",
    path: "/folders/:folder/batch",
    summary: "Make a plain folder, or a batch without looks, a batch that people rank alone",
    access: "lead",
    body: peopleOnlyRequestSchema,
    response: peopleOnlySchema,
    handle: async ({ runtime, actor, params, body, record }) => {
      const before =
        (await runtime.batches.nameOf(params.folder)) && (await runtime.batches.open(params.folder)).version;
      const begun = await beginPeopleOnly(runtime, actor, params.folder, body);
      const { version } = await runtime.batches.open(begun.id);
      if (version !== before) await record({ type: "batch.begun", size: begun.images }, begun.id);
      return begun;
    },
  }),
];
