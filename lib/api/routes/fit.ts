import { checkAnswerSchema, faultSchema, fitAnswerSchema, ratingSchema } from "../../contract/evidence.ts";
import { assertCriterion } from "../../review/criteria.ts";
import { decide, judgeImage, withdraw } from "../../review/evidence/decide.ts";
import { viewEvidence } from "../../review/evidence/evidence-view.ts";
import { faultEntry, fitEntry, scoreEntry } from "../../review/evidence/fit.ts";
import { route } from "../route.ts";
import { evidenceSchema, namedCheckSchema, scoreSchema } from "../schemas/evidence.ts";
import { okSchema } from "../schemas/ok.ts";

export const fitRoutes = [
  route({
    method: "GET",
    path: "/batches/:batch/evidence",
    summary: "Fit, findings, fixes, ratings and the score",
    access: "lead",
    response: evidenceSchema,
    handle: async ({ batch }) => viewEvidence(await batch()),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/images/:sha256/check",
    summary: "Confirm, correct or add a check",
    access: "lead",
    body: checkAnswerSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, body }) =>
      judgeImage(runtime, actor, await batch(), params.sha256, ({ sha256 }) => ({
        type: "check",
        image: sha256,
        ...body,
      })),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/images/:sha256/check",
    summary: "Take back people's answer to a check",
    access: "lead",
    query: namedCheckSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, query }) =>
      withdraw(runtime, actor, await batch(), { type: "check-withdrawn", image: params.sha256, ...query }),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/images/:sha256/fault",
    summary: "Class a check: whose fault it is, and why",
    access: "lead",
    body: faultSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, body }) =>
      judgeImage(runtime, actor, await batch(), params.sha256, (image) => faultEntry(image, body)),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/images/:sha256/fault",
    summary: "Take back a check's class",
    access: "lead",
    query: namedCheckSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, query }) =>
      withdraw(runtime, actor, await batch(), { type: "fault-withdrawn", image: params.sha256, ...query }),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/images/:sha256/fit",
    summary: "Say whether an image fits the brief",
    access: "lead",
    body: fitAnswerSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, body }) =>
      judgeImage(runtime, actor, await batch(), params.sha256, (image) => fitEntry(image, body)),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/images/:sha256/fit",
    summary: "Take back people's fit verdict",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch, params }) =>
      withdraw(runtime, actor, await batch(), { type: "fit-withdrawn", image: params.sha256 }),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/images/:sha256/rating",
    summary: "Rate an image from 0 to 4 on one criterion",
    access: "lead",
    body: ratingSchema,
    response: okSchema,
    handle: async ({ runtime, actor, params, body, ...input }) => {
      const batch = await input.batch();
      assertCriterion(batch, body.criterion);
      return judgeImage(runtime, actor, batch, params.sha256, ({ sha256 }) => ({
        type: "rating",
        image: sha256,
        ...body,
      }));
    },
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/images/:sha256/rating",
    summary: "Take back a rating",
    access: "lead",
    query: ratingSchema.pick({ criterion: true }),
    response: okSchema,
    handle: async ({ runtime, actor, batch, params, query }) =>
      withdraw(runtime, actor, await batch(), { type: "rating-withdrawn", image: params.sha256, ...query }),
  }),
  route({
    method: "PUT",
    path: "/batches/:batch/score",
    summary: "Give one image an absolute score, against three references",
    access: "lead",
    body: scoreSchema,
    response: okSchema,
    handle: async ({ runtime, actor, batch, body }) =>
      judgeImage(runtime, actor, await batch(), body.image, async (image) => scoreEntry(image, await batch(), body)),
  }),
  route({
    method: "DELETE",
    path: "/batches/:batch/score",
    summary: "Take back the score",
    access: "lead",
    response: okSchema,
    handle: async ({ runtime, actor, batch }) =>
      decide(runtime, actor, await batch(), () => ({ type: "score-withdrawn" })),
  }),
];
