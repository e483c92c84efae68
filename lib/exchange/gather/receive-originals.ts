import { finished } from "node:stream/promises";
import { LIMITS } from "../../contract/limits.ts";
import { refusedUpload, Staging, upTo } from "../../folder/creating/staging.ts";
import { FileHashes } from "../../folder/disk/file-hashes.ts";
import { refuseTooManyFiles, segmentsOf } from "../upload/entry-names.ts";
import { eachFormFile } from "../upload/form-files.ts";
import type { Upload } from "../upload/receive-upload.ts";
import type { Originals } from "./gather-study.ts";

/** Keeps a form's files in a hidden folder of the served directory while a job reads them, and it can read no others. */
export async function withOriginals<Result>(
  directory: string,
  { body, contentType, length = 0 }: Upload,
  job: (originals: Originals) => Promise<Result>,
): Promise<Result> {
  if (length > LIMITS.bytesPerUpload)
    throw refusedUpload(`the upload is over ${LIMITS.bytesPerUpload} bytes`, "too-large");
  if (!/^multipart\/form-data/i.test(contentType)) throw refusedUpload("send the folders' files as a multipart form");
  return Staging.during(directory, async (staging) => {
    let count = 0;
    await eachFormFile(upTo(LIMITS.bytesPerUpload, "the upload", body), contentType, async (name, content) => {
      refuseTooManyFiles(++count);
      const segments = segmentsOf(name);
      await (segments ? staging.add(segments, content) : finished(content.resume()));
    });
    return job({ base: staging.files, folders: ["."], hashes: new FileHashes([staging.files]), isUpload: true });
  });
}
