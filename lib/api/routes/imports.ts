import pMap from "p-map";
import { applyImport, prepareImport, previewImport } from "../../exchange/import/import-comparisons.ts";
import { changesAnything } from "../../exchange/import/import-result.ts";
import { importedBytes } from "../../exchange/import/read-comparisons.ts";
import { receiveUpload } from "../../exchange/upload/receive-upload.ts";
import { bodyOf } from "../read-input.ts";
import { route } from "../route.ts";
import { uploadBodies, uploadedSchema, uploadQuerySchema } from "../schemas/exchange.ts";
import { importBodies, importPreviewSchema, importQuerySchema, importResultSchema } from "../schemas/import.ts";
import { studyImportRoutes } from "./study-imports.ts";

export const importRoutes = [
  route({
    method: "POST",
    path: "/batches",
    summary: "Add batches; the body is a zip, or a multipart form of one zip or of a folder's files under their paths",
    access: "lead",
    query: uploadQuerySchema,
    accepts: uploadBodies,
    response: uploadedSchema,
    handle: async ({ runtime, request, query, record }) => {
      const { workDirs, warnings } = await receiveUpload(runtime.options.directories, {
        body: bodyOf(request),
        contentType: request.headers.get("content-type") ?? "",
        length: Number(request.headers.get("content-length")),
        ...query,
      });
      const ids = await pMap(workDirs, (workDir) => runtime.batches.find(workDir), { concurrency: 1 });
      const batches = await pMap(ids, (id) => runtime.batches.describe(id), { concurrency: 1 });
      const names = batches.map(({ name }) => name);
      await record({ type: "batches.uploaded", batches: names }, ids.length === 1 ? ids[0] : undefined);
      return { batches, warnings };
    },
  }),
  route({
    method: "POST",
    path: "/batches/:batch/import",
    summary: "Import comparisons; the body is the file: CSV, JSON Lines or a Label Studio export",
    access: "lead",
    query: importQuerySchema,
    accepts: importBodies,
    response: importResultSchema,
    handle: async ({ request, query, record, ...input }) => {
      const batch = await input.batch();
      const bytes = await importedBytes(bodyOf(request));
      const result = await applyImport(batch, await prepareImport(bytes, batch.root, batch.images.hashes, query));
      const { rows, added, keptAside, newVotes } = result;
      if (changesAnything(result))
        await record({ type: "comparisons.imported", ...query, rows, added, keptAside, newVotes });
      return result;
    },
  }),
  route({
    method: "POST",
    path: "/batches/:batch/import/preview",
    summary: "Say how a file of comparisons is read and what importing it would change, and write nothing",
    access: "lead",
    query: importQuerySchema,
    accepts: importBodies,
    response: importPreviewSchema,
    handle: async ({ request, query, batch }) => {
      const { workDir, images } = await batch();
      return previewImport(await importedBytes(bodyOf(request)), workDir, images.hashes, query);
    },
  }),
  ...studyImportRoutes,
];
