import { create as contentDisposition } from "content-disposition";
import { isTiebreakError, type ErrorKind } from "../contract/error.ts";
import { explainDatabaseFailure } from "../db/failure.ts";
import { noteOnRequest } from "../log/log.ts";
import type { Picture } from "../review/served-image.ts";

const STATUSES: Record<ErrorKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  unreadable: 422,
  "too-many": 429,
  unavailable: 503,
};

export function json(value: unknown, status: number = 200): Response {
  const bytes = Buffer.from(JSON.stringify(value));
  const headers = {
    "Content-Type": "application/json",
    "Content-Length": String(bytes.length),
    "Cache-Control": "no-store",
  };
  return new Response(bytes, { status, headers });
}

export function failure(cause: unknown): Response {
  const error = explainDatabaseFailure(cause);
  noteOnRequest({ code: isTiebreakError(error) ? error.code : "internal" });
  if (isTiebreakError(error)) {
    if (error.kind === "unavailable") noteOnRequest({ cause: error.message });
    return json({ error: { code: error.code, message: error.message, ...error.details } }, STATUSES[error.kind]);
  }
  console.error(error);
  return json({ error: { code: "internal", message: "the server failed; its log has the cause" } }, 500);
}

/** The answer to HEAD. Cancelling the body ends an event stream, or the making of an archive. */
export function withoutBody(response: Response): Response {
  response.body?.cancel().catch(console.error);
  return new Response(null, response);
}

/** An image's URL always means the same pixels. There is no ETag, by which two tasks' images could be matched. */
export function image({ bytes, type }: Picture): Response {
  const headers = {
    "Content-Type": type,
    "Content-Length": String(bytes.length),
    "Cache-Control": "private, max-age=31536000, immutable",
  };
  return new Response(bytes, { headers });
}

export function download(content: BodyInit, type: string, name: string): Response {
  const headers = {
    "Content-Type": type,
    "Content-Disposition": contentDisposition(name),
    "Cache-Control": "no-store",
  };
  return new Response(content, { headers });
}
