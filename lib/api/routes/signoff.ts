import { JUDGEMENT } from "../../folder/disk/work-files.ts";
import { readJudgement } from "../../folder/records/judgement-file.ts";
import { outcomeOf } from "../../folder/snapshot/signoff-view.ts";
import { contactSheet } from "../../review/signoff/contact-sheet.ts";
import { reopen } from "../../review/signoff/reopen.ts";
import { draftSendBack, signOff } from "../../review/signoff/sign-off.ts";
import { previewSignoff } from "../../review/signoff/signoff-preview.ts";
import { changeSignoffSettings, readSignoffSettings } from "../../review/signoff/signoff-settings.ts";
import { download } from "../responses.ts";
import { route } from "../route.ts";
import * as schemas from "../schemas/signoff.ts";

const settingRoutes = [
  route({
    method: "GET",
    path: "/signoff-settings",
    summary: "The server's automatic acceptance and number of repairs",
    access: "lead",
    response: schemas.signoffSettingsSchema,
    handle: ({ runtime }) => readSignoffSettings(runtime),
  }),
  route({
    method: "PATCH",
    path: "/signoff-settings",
    summary: "Change the server's sign-off settings",
    access: "lead",
    body: schemas.settingsChangeSchema,
    response: schemas.signoffSettingsSchema,
    handle: ({ runtime, actor, body }) => changeSignoffSettings(runtime, actor, body),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/signoff-settings",
    summary: "The batch's automatic acceptance and number of repairs",
    access: "lead",
    response: schemas.signoffSettingsSchema,
    handle: async ({ runtime, batch }) => readSignoffSettings(runtime, await batch()),
  }),
  route({
    method: "PATCH",
    path: "/batches/:batch/signoff-settings",
    summary: "Change a batch's sign-off settings",
    access: "lead",
    body: schemas.settingsChangeSchema,
    response: schemas.signoffSettingsSchema,
    handle: async ({ runtime, actor, batch, body }) => changeSignoffSettings(runtime, actor, body, await batch()),
  }),
];

export const signoffRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/signoff",
    summary: "What people changed, what is open, and what blocks a sign-off",
    access: "lead",
    query: schemas.previewQuerySchema,
    response: schemas.signoffPreviewSchema,
    handle: async ({ runtime, actor, batch, query }) =>
      previewSignoff(runtime, actor, await batch(), query.images?.split(",")),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/signoff",
    summary: "Accept, send back or reject; 409 with `reasons` if refused",
    access: "lead",
    body: schemas.signoffRequestSchema,
    response: schemas.signedOffSchema,
    handle: async ({ runtime, actor, batch, body }) => signOff(runtime, actor, await batch(), body),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/signoff/draft",
    summary: "What a pipeline would get if the batch were sent back like this; nothing is written",
    access: "lead",
    body: schemas.draftRequestSchema,
    response: schemas.draftSchema,
    handle: async ({ runtime, actor, batch, body }) => draftSendBack(runtime, actor, await batch(), body),
  }),
  route({
    method: "POST",
    path: "/batches/:batch/reopen",
    summary: "Start the next round of a signed-off batch, or name the one that has just opened by itself",
    access: "lead",
    forPipelines: true,
    body: schemas.reopenRequestSchema,
    response: schemas.reopenedSchema,
    handle: async ({ runtime, actor, batch, body }) => reopen(runtime, actor, await batch(), body.reason),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/outcome",
    summary: "The sign-off that holds, with the chosen files, the request and the fixes",
    access: "lead",
    forPipelines: true,
    response: schemas.outcomeSchema,
    handle: async ({ batch }) => ({ outcome: outcomeOf(await (await batch()).snapshot()) }),
  }),
  route({
    method: "GET",
    path: "/batches/:batch/judgement",
    summary: "Download JUDGEMENT.md",
    access: "lead",
    response: "text/markdown",
    handle: async ({ batch }) =>
      download(readJudgement((await batch()).workDir), "text/markdown; charset=utf-8", JUDGEMENT),
  }),
  route({
    method: "GET",
    path: "/contact-sheet",
    summary: "The batches that are ready, each with its winner and runner-up",
    access: "lead",
    query: schemas.contactFilterSchema,
    response: schemas.contactSheetSchema,
    handle: ({ runtime, actor, query }) => contactSheet(runtime, actor, query),
  }),
  ...settingRoutes,
];
