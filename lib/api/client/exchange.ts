import { API_ROOT } from "../../contract/api-root.ts";
import type { Uploaded } from "../schemas/exchange.ts";
import type { ImportPreview, ImportQuery, ImportResult } from "../schemas/import.ts";
import { ApiError, refusal, withQuery } from "./transport.ts";

export type { ImportPreview, ImportQuery, ImportResult, Uploaded };

/** A file, with its path in the folder that was dropped. */
export interface PickedFile {
  path: string;
  file: File;
}

export interface Sending {
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** Not `fetch`, which says nothing of how much it has sent. */
function send<Result>(path: string, body: Blob | FormData, { onProgress, signal }: Sending = {}): Promise<Result> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", API_ROOT + path);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(total > 0 ? loaded / total : 0);
    request.onabort = () => reject(new ApiError(0, "cancelled", "The upload was cancelled."));
    request.onerror = () =>
      reject(
        new ApiError(0, "unreachable", "The server cannot be reached, or a file has changed since it was chosen."),
      );
    request.onload = () => {
      if (request.status < 300) resolve(request.response as Result);
      else reject(refusal(request.status, request.response));
    };
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

/** One zip, or the files of a folder. */
export function upload(files: readonly PickedFile[], sending: Sending): Promise<Uploaded> {
  const form = new FormData();
  for (const { path, file } of files) form.append("file", file, path);
  return send("/batches", form, sending);
}

export function importComparisons(batchId: string, file: File, query: ImportQuery): Promise<ImportResult> {
  return send(withQuery(`/batches/${batchId}/import`, query), file);
}
