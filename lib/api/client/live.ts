import type { Query, QueryClient } from "@tanstack/react-query";
import { API_ROOT } from "../../contract/api-root.ts";

const RECONNECT_MS = 2000;
/** Under a stream of changes, a page asks again no more often than this. */
const REST_MS = 100;

interface Change {
  /** Without it, any batch may have changed. */
  batch?: string | null;
  listOnly?: boolean;
}

function isLive({ queryKey }: Query): boolean {
  return queryKey[0] === "batch" || queryKey[0] === "batches";
}

/**
 * Refetches what has changed. Each query goes one round at a time, so that a slow answer is not cancelled again and
 * again, and at its own pace, so that it holds up no other.
 */
function refresher(client: QueryClient): (change: Change) => void {
  const [running, outdated] = [new WeakSet<Query>(), new WeakSet<Query>()];
  async function run(query: Query): Promise<void> {
    running.add(query);
    while (outdated.delete(query)) {
      const started = performance.now();
      await client.invalidateQueries({ queryKey: query.queryKey, exact: true });
      await new Promise((resolve) => setTimeout(resolve, REST_MS - (performance.now() - started)));
    }
    running.delete(query);
  }
  return ({ batch, listOnly }) => {
    for (const query of client.getQueryCache().findAll({ predicate: isLive })) {
      const [area, id] = query.queryKey;
      if (area === "batch" && (listOnly || (batch ?? id) !== id)) continue;
      outdated.add(query);
      if (!running.has(query)) void run(query);
    }
  };
}

/** Keeps the queries of batches in step with the server. Gives the function that stops it. */
export function followServer(client: QueryClient): () => void {
  const refresh = refresher(client);
  let source: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;

  function disconnect(): void {
    source?.close();
    source = undefined;
    clearTimeout(retry);
  }

  function update(): void {
    // A browser allows six connections to a server, so a hidden tab gives its own up. Until a query has succeeded,
    // the person may not be signed in.
    const isWanted =
      !document.hidden &&
      client
        .getQueryCache()
        .findAll({ predicate: isLive })
        .some(({ state }) => state.data !== undefined);
    if (!isWanted) return disconnect();
    if (source) return;
    source = new EventSource(`${API_ROOT}/events`);
    source.onmessage = ({ data }: MessageEvent<string>) => refresh(JSON.parse(data) as Change);
    source.onerror = () => {
      // The browser reconnects by itself after a dropped stream, but gives up after an error status.
      if (source?.readyState !== EventSource.CLOSED) return;
      retry = setTimeout(() => {
        disconnect();
        update();
      }, RECONNECT_MS);
    };
  }

  const unsubscribe = client
    .getQueryCache()
    .subscribe(({ type }) => (source ? type === "removed" : type === "updated") && update());
  document.addEventListener("visibilitychange", update);
  update();
  return () => {
    unsubscribe();
    document.removeEventListener("visibilitychange", update);
    disconnect();
  };
}
