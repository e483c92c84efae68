import {
  saveFinding,
  saveTaskFinding,
  taskDesk,
  taskFindings,
  withdrawFinding,
} from "../../review/evidence/findings.ts";
import { route } from "../route.ts";
import { imageFindingSchema, savedSchema, taskFindingSchema, taskFindingsSchema } from "../schemas/evidence.ts";
import { okSchema } from "../schemas/ok.ts";

export const findingRoutes = [
  route({
    method: "POST",
    path: "/batches/:batch/findings",
    summary: "Add a finding",
    access: "lead",
    body: imageFindingSchema,
    response: savedSchema,
    handle: async ({ runtime, actor, batch, body }) => saveFinding(runtime, actor, { batch: await batch() }, body),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/findings/:key",
    summary: "Rewrite a finding",
    access: "lead",
    body: imageFindingSchema,
    response: savedSchema,
    handle: async ({ runtime, actor, batch, params, body }) =>
      saveFinding(runtime, actor, { batch: await batch() }, body, params.key),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/findings/:key",
    summary: "Withdraw a finding",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch, params }) =>
      withdrawFinding(runtime, actor, { batch: await batch() }, params.key),
  }),
  route({
    method: "GET",
    path: "/tasks/:task/findings",
    summary: "The findings that the reviewer wrote in a task",
    access: "reviewer",
    response: taskFindingsSchema,
    handle: ({ runtime, actor, params }) => taskFindings(runtime, actor, params.task),
  }),
  route({
    method: "POST",
    path: "/tasks/:task/findings",
    summary: "Add a finding on an image of a task",
    access: "reviewer",
    body: taskFindingSchema,
    response: savedSchema,
    handle: ({ runtime, actor, params, body }) => saveTaskFinding(runtime, actor, params.task, body),
  }),
  route({
    method: "PUT",
    path: "/tasks/:task/findings/:key",
    summary: "Rewrite a finding of this task",
    access: "reviewer",
    body: taskFindingSchema,
    response: savedSchema,
    handle: ({ runtime, actor, params, body }) => saveTaskFinding(runtime, actor, params.task, body, params.key),
  }),
  route({
    method: "DELETE",
    path: "/tasks/:task/findings/:key",
    summary: "Withdraw a finding of this task",
    access: "reviewer",
    response: okSchema,
    handle: async ({ runtime, actor, params }) =>
      withdrawFinding(runtime, actor, await taskDesk(runtime, actor, params.task), params.key),
  }),
];
