import { keepPreviousData } from "@tanstack/react-query";
import type { JudgeRun, Judging, JudgingPreview, JudgingRequest } from "../schemas/judging.ts";
import { refetching, type Mutation } from "./accounts.ts";
import { getQuery, type Query } from "./query.ts";
import { request } from "./transport.ts";

export type { JudgeRun, JudgingPreview, JudgingRequest };

const WHILE_RUNNING_MS = 700;

/** A look at any batch refetches it, which is how another lead's page hears that a run has begun. */
export const judgingQuery: Query<Judging> = {
  ...getQuery(["batches", "judging"], "/judging"),
  refetchInterval: ({ state }) => (state.data?.runs.some((run) => run.state === "running") ? WHILE_RUNNING_MS : false),
};

/** `id` is a plain folder's or a batch's. */
export function judgingPreviewQuery(id: string, body: JudgingRequest): Query<JudgingPreview> {
  return {
    queryKey: ["judging-preview", id, body],
    queryFn: ({ signal }) => request(`/folders/${id}/judging/preview`, { method: "POST", body, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  };
}

export function startJudgingMutation(id: string): Mutation<JudgeRun, JudgingRequest> {
  return {
    mutationFn: (body) => request(`/folders/${id}/judging`, { method: "POST", body }),
    ...refetching(["batches"], ["batch", id]),
  };
}

export function stopJudgingMutation(id: string): Mutation<unknown> {
  return { mutationFn: () => request(`/folders/${id}/judging`, { method: "DELETE" }), ...refetching(["batches"]) };
}
