import type { Query, QueryClient } from "@tanstack/react-query";
import { API_ROOT } from "./transport.ts";

const RECONNECT_MS = 2000;
/** Under a stream of changes, a page asks again no more often than this. */
const REST_MS = 100;
/** Stands for every batch. */
const ANY = "";

function isLive({ queryKey }: Query): boolean {
  return queryKey[0] === "batch" || queryKey[0] === "batches";
}

/** Refetches what has changed, one round at a time, so that a slow answer is not cancelled again and again. */
function refresher(client: QueryClient): (batch: string) => void {
  let changed = new Set<string>();
  let isRunning = false;
  async function run(): Promise<void> {
    isRunning = true;
    while (changed.size > 0) {
      const batches = changed;
      changed = new Set();
      const isAffected = ({ queryKey: [area, id] }: Query): boolean =>
        area === "batches" || batches.has(ANY) || batches.has(String(id));
      const started = performance.now();
      await client.invalidateQueries({ predicate: (query) => isLive(query) && isAffected(query) });
      await new Promise((resolve) => setTimeout(resolve, REST_MS - (performance.now() - started)));
    }
    isRunning = false;
  }
  return (batch) => {
    changed.add(batch);
    if (!isRunning) void run();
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
    source.onmessage = ({ data }: MessageEvent<string>) =>
      refresh((JSON.parse(data) as { batch?: string }).batch ?? ANY);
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
