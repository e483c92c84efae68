import * as z from "zod";
import { LIMITS } from "../../contract/limits.ts";
import { sha256Schema } from "../../contract/rows.ts";
import { recordOf } from "../../exchange/transfer/batch-record.ts";
import { readOriginal } from "../../review/pipeline/pull.ts";
import { inboxFor, push } from "../../review/pipeline/push.ts";
import { bodyOf, parseInput } from "../read-input.ts";
import { download } from "../responses.ts";
import { route } from "../route.ts";
import { OK, okSchema } from "../schemas/ok.ts";
import * as schemas from "../schemas/pipeline.ts";

export const pipelineRoutes = [
  route({
    method: "POST",
    path: "/pushes",
    summary: "Make or update a batch from a list of files; the answer names those that must be sent first",
    access: "lead",
    forPipelines: true,
    body: schemas.pushSchema,
    bodyLimit: LIMITS.bytesPerPushList,
    response: schemas.pushAnswerSchema,
    handle: ({ runtime, actor, body }) => push(runtime, runtime.options.directories, actor, body),
  }),
  route({
    method: "PUT",
    path: "/pushes/files/:sha256",
    summary: "Send one file of a push; it is kept for a day, or until the push is done",
    access: "lead",
    forPipelines: true,
    query: schemas.pushedFileQuerySchema,
    accepts: { "application/octet-stream": z.file() },
    response: okSchema,
    async handle({ runtime, actor, params, query, request }) {
      const inbox = inboxFor(runtime.options.directories, actor, query.name);
      await inbox.add(parseInput(sha256Schema, params.sha256), bodyOf(request));
      return OK;
    },
  }),
  route({
    method: "GET",
    path: "/batches/:batch/record",
    summary: "The batch's records as they are at one moment, for a pull",
    access: "lead",
    forPipelines: true,
    response: schemas.recordSchema,
    async handle({ runtime, batch, params, record }) {
      const texts = await recordOf(await batch());
      await record({ type: "file.downloaded", file: "the batch’s records" });
      return { batch: await runtime.batches.describe(params.batch), ...texts };
    },
  }),
  route({
    method: "GET",
    path: "/batches/:batch/originals/:sha256",
    summary: "Download the file of a candidate or a reference, unchanged",
    access: "lead",
    forPipelines: true,
    response: "application/octet-stream",
    async handle({ actor, batch, params }) {
      const { name, bytes } = await readOriginal(actor, await batch(), params.sha256);
      return download(new Uint8Array(bytes), "application/octet-stream", name);
    },
  }),
];
