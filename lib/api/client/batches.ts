import { keepPreviousData, type MutationKey, type QueryClient, type UseMutationOptions } from "@tanstack/react-query";
import { API_ROOT } from "../../contract/api-root.ts";
import type { Archived, BatchList, BatchSummary, Deleted, Waiting } from "../schemas/batch.ts";
import type { Briefing } from "../schemas/briefing.ts";
import { getQuery, type Query } from "./query.ts";
import { request, withQuery } from "./transport.ts";

export type { BatchList, BatchSummary, SignoffState, Waiting } from "../schemas/batch.ts";

export type { Briefing } from "../schemas/briefing.ts";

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

export function briefingQuery(batchId: string): Query<Briefing> {
  return getQuery(["batch", batchId, "briefing"], `/batches/${batchId}/briefing`);
}

const HIDDEN_POLL_MS = 20_000;

/** A hidden tab has no stream of events, and is just the one whose title must follow. */
export const waitingQuery: Query<Waiting> = {
  ...getQuery<Waiting>(["batches", "waiting"], "/waiting"),
  refetchInterval: HIDDEN_POLL_MS,
  refetchIntervalInBackground: true,
};

export const archiveMutation: UseMutationOptions<Archived, Error, { batches: string[]; archived: boolean }> = {
  mutationFn: (body) => request("/archive", { method: "POST", body }),
  onSettled: (_data, _error, { batches }, _result, { client }) =>
    client.invalidateQueries({
      predicate: ({ queryKey: [area, id] }) =>
        area === "batches" || (area === "batch" && batches.includes(id as string)),
    }),
};

export const deleteBatchMutation: UseMutationOptions<Deleted, Error, Pick<BatchSummary, "id" | "name">> = {
  mutationFn: ({ id, name }) => request(withQuery(`/batches/${id}`, { name }), { method: "DELETE" }),
  onSuccess: (_data, _batch, _result, { client }) => client.invalidateQueries({ queryKey: ["batches"] }),
};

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

export function exportUrl(batchId: string, format: string, peopleOnly: boolean = false): string {
  return API_ROOT + withQuery(`/batches/${batchId}/export`, { format, peopleOnly });
}
