import { API_ROOT } from "../../contract/api-root.ts";
import type { Uploaded } from "../schemas/exchange.ts";
import type { ImportPreview, ImportQuery, ImportResult } from "../schemas/import.ts";
import type { Query } from "./query.ts";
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
export function send<Result>(
  path: string,
  body: Blob | FormData,
  { onProgress, signal }: Sending = {},
): Promise<Result> {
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

export function formOf(files: readonly PickedFile[]): FormData {
  const form = new FormData();
  for (const { path, file } of files) form.append("file", file, path);
  return form;
}

/** One zip, or the files of a folder. `encoding` is that of a zip's names. */
export function upload(files: readonly PickedFile[], sending: Sending, encoding?: string): Promise<Uploaded> {
  return send(withQuery("/batches", { encoding }), formOf(files), sending);
}

/** Without a batch, the file goes into a study. */
function importPath(batchId: string | null): string {
  return batchId === null ? "/studies/import" : `/batches/${batchId}/import`;
}

export function importComparisons(batchId: string | null, file: File, query: ImportQuery): Promise<ImportResult> {
  return send(withQuery(importPath(batchId), query), file);
}

/** `choice` tells one choosing of a file from the next. Each asking sends the file, so nothing asks again by itself. */
export function importPreviewQuery(
  batchId: string | null,
  file: File,
  choice: number,
  query: ImportQuery,
): Query<ImportPreview> {
  return {
    queryKey: ["import-preview", batchId, choice, query],
    queryFn: ({ signal }) => send(withQuery(`${importPath(batchId)}/preview`, query), file, { signal }),
    staleTime: "static",
    gcTime: 0,
    retry: false,
  };
}
