import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import compression from "compression";
import { errorCode, TiebreakError } from "../contract/error.ts";
import { noteOnRequest } from "../log/log.ts";
import { logRequest, type Answered } from "./monitoring/request-log.ts";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface HttpOptions {
  host: string;
  port: number;
  /** Why a request is refused before anything else sees it, or null. */
  refusal: (request: IncomingMessage) => string | null;
  handle: Handler;
  onAnswered?: (answered: Answered) => void;
  /** Whether scripts may use `eval`, as React does in development. */
  allowsEval?: boolean;
}

const GRACE_MS = 10_000;
/** Idle connections outlast a proxy's usual minute, or it would send into a closed one. An upload may take an hour. */
const TIMEOUTS = { keepAliveTimeout: 65_000, requestTimeout: 60 * 60_000 };
/** A query may hold the text of a check, at up to nine bytes a character. */
const MAX_HEADER_BYTES = 64 * 1024;

/** Not event streams, which it would hold back, nor images and archives, which are compressed already. */
const COMPRESSED_TYPES = /^(text\/(html|css|javascript|x-component)|application\/(json|javascript))/;

// Its types speak of Express, but it needs only what Node gives.
const compress = compression({
  filter: (_, response) => COMPRESSED_TYPES.test(String(response.getHeader("Content-Type"))),
}) as unknown as (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

function contentSecurityPolicy({ allowsEval }: HttpOptions): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomUUID()}'${allowsEval ? " 'unsafe-eval'" : ""}`,
    // React writes positions and sizes as style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function secure(request: IncomingMessage, response: ServerResponse, policy: string): void {
  // Next reads the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("Content-Security-Policy", policy);
  response.setHeader("X-Content-Type-Options", "nosniff");
  response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
  response.setHeader("Referrer-Policy", "same-origin");
}

function fail(response: ServerResponse, status: number, code: string, message: string): void {
  noteOnRequest({ code });
  if (response.headersSent) response.destroy();
  else
    response
      .writeHead(status, { "Content-Type": "application/json" })
      .end(JSON.stringify({ error: { code, message } }));
}

function explainListenFailure(error: unknown, { host, port }: HttpOptions): unknown {
  const causes: Record<string, string> = {
    EADDRINUSE: `port ${port} is taken; choose another with --port`,
    EACCES: `port ${port} needs more rights; choose another with --port`,
    EADDRNOTAVAIL: `this machine has no address ${host}`,
    ENOTFOUND: `this machine has no address ${host}`,
  };
  const cause = causes[errorCode(error) ?? ""];
  return cause ? new TiebreakError("unavailable", "cannot-listen", cause) : error;
}

function answer(options: HttpOptions, request: IncomingMessage, response: ServerResponse): void {
  const refusal = options.refusal(request);
  if (refusal) return fail(response, 403, "refused", refusal);
  secure(request, response, contentSecurityPolicy(options));
  compress(request, response, () => {
    options.handle(request, response).catch((error: unknown) => {
      console.error(error);
      fail(response, 500, "internal", "the server failed; its log has the cause");
    });
  });
}

export async function listen(options: HttpOptions): Promise<Server> {
  const server = createServer({ ...TIMEOUTS, maxHeaderSize: MAX_HEADER_BYTES }, (request, response) =>
    logRequest(request, response, options.onAnswered, () => answer(options, request, response)),
  );
  try {
    await once(server.listen(options.port, options.host), "listening");
  } catch (error) {
    throw explainListenFailure(error, options);
  }
  return server;
}

/** Takes no more requests, and lets those under way finish. */
export async function stopListening(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
