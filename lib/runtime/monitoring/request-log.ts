import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { API_ROOT } from "../../contract/api-root.ts";
import type { LogLevel } from "../../log/levels.ts";
import { duringRequest, log, type RequestNote } from "../../log/log.ts";
import { loggedPath } from "../../log/redact.ts";

const REQUEST_ID = /^[\w-]{8,64}$/;
const ADDRESSES = /^[\da-f.:, ]{1,200}$/i;
/** As nginx has it: the caller left before any answer. */
const LEFT = 499;
/** What machines ask all day, and what every page loads. */
const ROUTINE = new RegExp(`^(${API_ROOT}/(health|ready|metrics)$|/_next/static/)`);

export interface Answered {
  method: string;
  /** The API route's pattern, or else `page` or `unknown`. Callers cannot make up more of them. */
  route: string;
  status: number;
  /** Null for an event stream, which lasts for as long as its page is open. */
  seconds: number | null;
}

function headerLike(request: IncomingMessage, name: string, shape: RegExp): string | undefined {
  const value = request.headers[name];
  return typeof value === "string" && shape.test(value) ? value : undefined;
}

function levelOf(path: string, status: number): LogLevel {
  if (status >= 500) return "error";
  return status < 400 && ROUTINE.test(path) ? "debug" : "info";
}

/** Runs `answer` under an id, which is the proxy's if it sent one, and logs the request when it has ended. */
export function logRequest(
  request: IncomingMessage,
  response: ServerResponse,
  onAnswered: ((answered: Answered) => void) | undefined,
  answer: () => void,
): void {
  const started = performance.now();
  const { method = "", url = "" } = request;
  const note: RequestNote = {
    requestId: headerLike(request, "x-request-id", REQUEST_ID) ?? randomUUID(),
    address: request.socket.remoteAddress,
    forwardedFor: headerLike(request, "x-forwarded-for", ADDRESSES),
  };
  response.setHeader("X-Request-Id", note.requestId);
  response.once("close", () => {
    const ms = performance.now() - started;
    const status = response.headersSent ? response.statusCode : LEFT;
    const path = loggedPath(url);
    // A page that is rendered calls the API too, which leaves its own route and code in the note.
    const route = url.startsWith(`${API_ROOT}/`) ? (note.route ?? "unknown") : "page";
    const code = status < 400 ? undefined : note.code;
    log[levelOf(path, status)]("request", { ...note, route, code, method, path, status, ms: Math.round(ms * 10) / 10 });
    const isStream = response.getHeader("Content-Type") === "text/event-stream";
    onAnswered?.({ method, route, status, seconds: isStream ? null : ms / 1000 });
  });
  duringRequest(note, answer);
}
