import type { IncomingMessage } from "node:http";
import { ReadableStream } from "node:stream/web";
import { API_ROOT } from "../review/urls.ts";
import type { Handler } from "../runtime/http-server.ts";
import type { Api } from "./mount.ts";

const TASK_ROUTES = new RegExp(`^${API_ROOT}(/batches/\\w+)?/tasks\\b`);
const METHODS = ["GET", "POST", "DELETE"];

function requestOf(incoming: IncomingMessage): Request {
  const { method, url } = incoming;
  // A body that is too large is refused half read, and the refusal still needs the connection.
  const body = method === "GET" ? null : ReadableStream.from(incoming.iterator({ destroyOnReturn: false }));
  const init = { method, headers: incoming.headers, body, duplex: "half" };
  return new Request(`http://localhost${url}`, init as RequestInit);
}

/**
 * Hands deals, task images and votes straight to the API, and the rest to `otherwise`. They are most of a busy server's
 * requests, and the way through Next costs each about as much as answering it. None of their answers is a stream.
 */
export function withTaskTraffic(api: Api, otherwise: Handler): Handler {
  return async (incoming, outgoing) => {
    if (!TASK_ROUTES.test(incoming.url ?? "") || !METHODS.includes(incoming.method ?? ""))
      return otherwise(incoming, outgoing);
    const response = await api(requestOf(incoming));
    const bytes = new Uint8Array(await response.arrayBuffer());
    outgoing
      .writeHead(response.status, { ...Object.fromEntries(response.headers), "content-length": bytes.length })
      .end(bytes);
    incoming.resume();
  };
}
