import type { Query, QueryClient } from "@tanstack/react-query";
import type { TimedQueryCache } from "./query-client.ts";
import { isTransient } from "./transport.ts";

/** Under a stream of changes, a page asks again no more often than this. */
const REST_MS = 100;

export interface Change {
  /** Without it, any batch may have changed. */
  batch?: string | null;
  listOnly?: boolean;
}

export function isLive({ queryKey }: Query): boolean {
  return queryKey[0] === "batch" || queryKey[0] === "batches";
}

/**
 * Refetches what has changed. Each query goes one round at a time, so that a slow answer is not cancelled again and
 * again, and at its own pace, so that it holds up no other.
 */
export class Refresher {
  readonly #running = new WeakSet<Query>();
  readonly #outdated = new WeakSet<Query>();

  /** The client is one from `createQueryClient`. */
  constructor(private readonly client: QueryClient) {}

  follow({ batch, listOnly }: Change): void {
    this.#refetch(({ queryKey: [area, id] }) => area === "batches" || (!listOnly && (batch ?? id) === id));
  }

  /**
   * For a stream that has just begun, at a server where nothing has changed for `quietMs`. The time that this news took
   * to come only makes the last change seem later than it was, so none is missed.
   */
  catchUp(quietMs: number): void {
    const { askedAt } = this.client.getQueryCache() as TimedQueryCache;
    const changedAt = performance.now() - quietMs;
    this.#refetch((query) => !((askedAt.get(query) ?? -Infinity) > changedAt) || isTransient(query.state.error));
  }

  #refetch(isAffected: (query: Query) => boolean): void {
    for (const query of this.client.getQueryCache().findAll({ predicate: isLive }).filter(isAffected)) {
      this.#outdated.add(query);
      if (!this.#running.has(query)) void this.#run(query);
    }
  }

  async #run(query: Query): Promise<void> {
    this.#running.add(query);
    // React Query would take the answer to a first fetch that is under way, which may be from before the change.
    if (query.state.data === undefined) await query.promise?.catch(() => undefined);
    while (this.#outdated.delete(query)) {
      const started = performance.now();
      await this.client.invalidateQueries({ queryKey: query.queryKey, exact: true });
      await new Promise((resolve) => setTimeout(resolve, REST_MS - (performance.now() - started)));
    }
    this.#running.delete(query);
  }
}
