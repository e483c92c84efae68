import { QueryCache, QueryClient, type Query, type QueryCacheNotifyEvent } from "@tanstack/react-query";
import { isTransient } from "./transport.ts";

/** Knows when each query last began to fetch, by `performance.now()`. */
export class TimedQueryCache extends QueryCache {
  readonly askedAt = new WeakMap<Query, number>();

  override notify(event: QueryCacheNotifyEvent): void {
    if (event.type === "updated" && event.action.type === "fetch") this.askedAt.set(event.query, performance.now());
    super.notify(event);
  }
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new TimedQueryCache(),
    defaultOptions: {
      queries: {
        // The server is often on this very machine, where the browser's "offline" means nothing.
        networkMode: "always",
        retry: (failures, error) => failures < 2 && isTransient(error),
        // A part of a page that appears later takes what the rest already shows.
        refetchOnMount: (query) => query.getObserversCount() <= 1,
      },
      mutations: { networkMode: "always" },
    },
  });
}
