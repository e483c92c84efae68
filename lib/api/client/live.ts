import type { QueryClient } from "@tanstack/react-query";
import { API_ROOT } from "../../contract/api-root.ts";
import { isLive, Refresher, type Change } from "./refresher.ts";

const RECONNECT_MS = 2000;

/**
 * Keeps the queries of batches in step with the server, and gives the function that stops it. The server ends a stream
 * when its listener's rights change, which `onEnded` may look into.
 */
export function followServer(client: QueryClient, onEnded: () => void): () => void {
  const refresher = new Refresher(client);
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
    let isFirst = true;
    source.onopen = () => (isFirst = true);
    source.onmessage = ({ data, lastEventId }: MessageEvent<string>) => {
      if (isFirst) refresher.catchUp(Number(lastEventId));
      else refresher.follow(JSON.parse(data) as Change);
      isFirst = false;
    };
    source.onerror = () => {
      onEnded();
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
