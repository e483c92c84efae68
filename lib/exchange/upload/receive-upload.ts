import path from "node:path";
import { finished } from "node:stream/promises";
import { LIMITS } from "../../contract/limits.ts";
import { stagedBatches, unwrapped } from "../../folder/creating/staged-batches.ts";
import { receivingDirectory, refusedUpload, Staging, upTo } from "../../folder/creating/staging.ts";
import { markReceived } from "../../folder/transfer/received-batch.ts";
import { refuseTooManyFiles, segmentsOf } from "./entry-names.ts";
import { eachFormFile } from "./form-files.ts";
import { unzip } from "./unzip.ts";

export interface Upload {
  /** A zip; or a multipart form, of one zip or of a folder's files under their paths. */
  body: AsyncIterable<Uint8Array>;
  contentType: string;
  /** The length that the sender declares, which can only refuse it sooner. */
  length?: number;
  /** For the new folder. By default that of the folder sent, or of the zip. */
  name?: string;
  /** Of the names in a zip that are not UTF-8. */
  encoding?: string;
}

/** Returns the zip's name, if the form held one and nothing else. */
async function stageForm(staging: Staging, body: Upload["body"], contentType: string): Promise<string | undefined> {
  let count = 0;
  let archive: string | undefined;
  await eachFormFile(body, contentType, async (name, content) => {
    refuseTooManyFiles(++count);
    const segments = segmentsOf(name);
    const isArchive = segments?.length === 1 && /\.zip$/i.test(name);
    if (archive !== undefined || (isArchive && count > 1))
      throw refusedUpload("send one zip, or one folder, at a time");
    if (isArchive) archive = path.parse(name).name;
    await (isArchive
      ? staging.addArchive(content)
      : segments
        ? staging.add(segments, content)
        : finished(content.resume()));
  });
  return archive;
}

/** Makes an upload a new folder in the first served directory that can hold one. Returns its work folders. */
export async function receiveUpload(
  directories: readonly string[],
  upload: Upload,
): Promise<{ workDirs: string[]; warnings: string[] }> {
  const directory = receivingDirectory(directories);
  if ((upload.length ?? 0) > LIMITS.bytesPerUpload) {
    throw refusedUpload(`the upload is over ${LIMITS.bytesPerUpload} bytes`, "too-large");
  }
  return Staging.during(directory, async (staging) => {
    const body = upTo(LIMITS.bytesPerUpload, "the upload", upload.body);
    const isForm = /^multipart\/form-data/i.test(upload.contentType);
    if (!isForm) await staging.addArchive(body);
    const archiveName = isForm ? await stageForm(staging, body, upload.contentType) : undefined;
    const warnings = isForm && archiveName === undefined ? [] : await unzip(staging, upload.encoding);
    const root = unwrapped(staging.files);
    const workDirs = await stagedBatches(root);
    for (const workDir of workDirs) await markReceived(path.join(root, workDir));
    const ownName = root === staging.files ? archiveName : path.basename(root);
    const folder = await staging.publish(root, upload.name ?? ownName ?? "");
    return { workDirs: workDirs.map((workDir) => path.join(folder, workDir)), warnings };
  });
}
