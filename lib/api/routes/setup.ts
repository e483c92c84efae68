import { changeBatchSetup, changeSetup, viewDefaults, viewSetup } from "../../review/team/defaults.ts";
import { route } from "../route.ts";
import { folderWarningsSchema } from "../schemas/folder.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import { defaultsChangeSchema, defaultsSchema, setupChangeSchema, setupViewSchema } from "../schemas/setup.ts";

export const setupRoutes = [
  route({
    method: "GET",
    path: "/defaults",
    summary: "The reviewers, goal, rule, lease and spot checks of the server and of folders",
    access: "lead",
    response: defaultsSchema,
    handle: ({ runtime }) => viewDefaults(runtime),
  }),
  route({
    method: "PATCH",
    path: "/defaults",
    summary: "Change defaults",
    access: "lead",
    body: defaultsChangeSchema,
    response: okSchema.extend({ warnings: folderWarningsSchema }),
    handle: async ({ runtime, actor, body: { folder, ...change } }) => {
      await changeSetup(runtime, actor, folder ? `folder:${folder}` : "", change);
      return { ...runtime.settings.folders.warningsFor(folder), ...OK };
    },
  }),
  route({
    method: "GET",
    path: "/batches/:batch/setup",
    summary: "The batch's reviewers, goal, rule, lease and spot checks",
    access: "lead",
    response: setupViewSchema,
    handle: async ({ runtime, batch }) => viewSetup(runtime, await batch()),
  }),
  route({
    method: "PATCH",
    path: "/batches/:batch/setup",
    summary: "Change how a batch is reviewed",
    access: "lead",
    body: setupChangeSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, body }) =>
      changeBatchSetup(runtime, actor, await batch(), body).then(() => OK),
  }),
];
