import type { QueryKey, UseQueryOptions } from "@tanstack/react-query";
import { request } from "./transport.ts";

export type Query<Data> = UseQueryOptions<Data>;

/** Options for a GET. Keys start with "batches" for lists, and with "batch" and its id for all of one batch. */
export function getQuery<Data>(queryKey: QueryKey, path: string): Query<Data> {
  return { queryKey, queryFn: ({ signal }) => request<Data>(path, { signal }) };
}
