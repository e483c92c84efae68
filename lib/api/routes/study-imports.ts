import type * as z from "zod";
import type { Reading } from "../../exchange/import/comparison.ts";
import { changesAnything } from "../../exchange/import/import-result.ts";
import { previewFile, type Begun } from "../../exchange/import/preview.ts";
import { importedBytes, readComparisons } from "../../exchange/import/read-comparisons.ts";
import {
  applyStudy,
  beginStudy,
  rehearsedStudy,
  type PreparedStudy,
} from "../../exchange/import/study/import-study.ts";
import { FileHashes } from "../../folder/disk/file-hashes.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { servedFolder, servedOrNewFolder } from "../../runtime/served-folder.ts";
import { bodyOf } from "../read-input.ts";
import { route } from "../route.ts";
import {
  importBodies,
  studyImportQuerySchema,
  studyImportResultSchema,
  studyPreviewQuerySchema,
  studyPreviewSchema,
} from "../schemas/import.ts";

function begin(
  { options: { directories } }: Runtime,
  reading: Reading,
  { folder, images, group = [], ...options }: z.infer<typeof studyPreviewQuerySchema>,
): Begun<PreparedStudy> {
  return beginStudy(reading, servedOrNewFolder(directories, folder), new FileHashes(directories), {
    ...options,
    group,
    images: images === undefined ? undefined : servedFolder(directories, images),
  });
}

export const studyImportRoutes = [
  route({
    method: "POST",
    path: "/studies/import",
    summary: "Import an arena table as a study, with a batch for each prompt; the body is the file",
    access: "lead",
    query: studyImportQuerySchema,
    accepts: importBodies,
    response: studyImportResultSchema,
    handle: async ({ runtime, request, query, record }) => {
      const reading = readComparisons(await importedBytes(bodyOf(request)), query);
      const result = await applyStudy(await begin(runtime, reading, query).prepare(), { onServer: true });
      const { rows, added, keptAside, newVotes, batches } = result;
      if (changesAnything(result))
        await record({ type: "comparisons.imported", folder: query.folder, rows, added, keptAside, newVotes, batches });
      // So that the caller's next request finds the batches.
      await runtime.batches.lookAgain();
      return result;
    },
  }),
  route({
    method: "POST",
    path: "/studies/import/preview",
    summary: "Say how an arena table is read and what importing it would change, and write nothing",
    access: "lead",
    query: studyPreviewQuerySchema,
    accepts: importBodies,
    response: studyPreviewSchema,
    handle: async ({ runtime, request, query }) =>
      previewFile(
        await importedBytes(bodyOf(request)),
        query,
        (reading) => begin(runtime, reading, query),
        rehearsedStudy,
      ),
  }),
];
