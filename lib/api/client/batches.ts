import { keepPreviousData, type MutationKey, type QueryClient } from "@tanstack/react-query";
import { API_ROOT } from "../../contract/api-root.ts";
import type { BatchList, BatchSummary } from "../schemas/batch.ts";
import { getQuery, type Query } from "./query.ts";
import { withQuery } from "./transport.ts";

export type { BatchList, BatchSummary, SignoffState } from "../schemas/batch.ts";

export function batchesQuery(): Query<BatchList> {
  return getQuery(["batches"], "/batches");
}

/** One page of the list. `filter` holds the route's query parameters, and empty ones are left out. */
export function batchPageQuery(filter: Record<string, string>): Query<BatchList> {
  return {
    ...getQuery<BatchList>(["batches", "page", filter], withQuery("/batches", filter)),
    placeholderData: keepPreviousData,
  };
}

export function batchQuery(batchId: string): Query<BatchSummary> {
  return getQuery(["batch", batchId, "summary"], `/batches/${batchId}`);
}

/** Marks the mutations by which this page itself changes a batch's subject. */
export function editKey(batchId: string): MutationKey {
  return ["edit", batchId];
}

/** Refetches what is on screen of a batch that changed, and of the list. */
export async function invalidateBatch(client: QueryClient, batchId: string): Promise<void> {
  await Promise.all([
    client.invalidateQueries({ queryKey: ["batch", batchId] }),
    client.invalidateQueries({ queryKey: ["batches"] }),
  ]);
}

export function exportUrl(batchId: string, format: string): string {
  return `${API_ROOT}/batches/${batchId}/export?format=${format}`;
}
