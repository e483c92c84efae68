import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ReadableStream } from "node:stream/web";
import { API_ROOT } from "../contract/api-root.ts";
import { errorCode } from "../contract/error.ts";
import type { Handler } from "../runtime/http-server.ts";
import type { Api } from "./mount.ts";

/** A `Request` refuses some of the others. */
const METHODS = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];

function requestOf(incoming: IncomingMessage): Request {
  const { method, url } = incoming;
  // A body that is too large is refused half read, and the refusal still needs the connection.
  const hasBody = method !== "GET" && method !== "HEAD";
  const body = hasBody ? ReadableStream.from(incoming.iterator({ destroyOnReturn: false })) : null;
  const init = { method, headers: incoming.headers, body, duplex: "half" };
  return new Request(`http://localhost${url}`, init as RequestInit);
}

async function send(response: Response, outgoing: ServerResponse): Promise<void> {
  for (const [name, value] of response.headers) outgoing.appendHeader(name, value);
  outgoing.statusCode = response.status;
  if (!response.body || response.headers.has("Content-Length")) {
    outgoing.end(new Uint8Array(await response.arrayBuffer()));
    return;
  }
  await pipeline(Readable.fromWeb(response.body as ReadableStream), outgoing).catch((error: unknown) => {
    // That is how a page leaves its event stream.
    if (errorCode(error) !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
}

/** Answers the API's requests, and hands the rest to `pages`. The way through Next would cost more than most answers. */
export function overHttp(api: Api, pages: Handler): Handler {
  return async (incoming, outgoing) => {
    if (!incoming.url?.startsWith(`${API_ROOT}/`) || !METHODS.includes(incoming.method ?? ""))
      return pages(incoming, outgoing);
    await send(await api(requestOf(incoming)), outgoing);
    incoming.resume();
  };
}
