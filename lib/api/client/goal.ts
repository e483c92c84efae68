import type { BlindProgress, GoalView, PeopleOnly, PeopleOnlyRequest, PlainFolders } from "../schemas/goal.ts";
import { refetching, type Mutation } from "./accounts.ts";
import { getQuery, type Query } from "./query.ts";
import { request } from "./transport.ts";

export type { GoalView } from "../schemas/goal.ts";

export function goalQuery(batchId: string): Query<GoalView> {
  return getQuery(["batch", batchId, "goal"], `/batches/${batchId}/goal`);
}

/** `answered` makes it a new query after each of the reviewer's votes. */
export function progressQuery(batchId: string, answered: number): Query<BlindProgress> {
  return getQuery(["progress", batchId, answered], `/batches/${batchId}/progress`);
}

export const plainFoldersQuery: Query<PlainFolders> = getQuery(["folders"], "/folders");

/** `id` is a plain folder's, or that of a batch without looks. */
export function peopleOnlyMutation(id: string): Mutation<PeopleOnly, PeopleOnlyRequest> {
  return {
    mutationFn: (body) => request(`/folders/${id}/batch`, { method: "POST", body }),
    ...refetching(["batches"]),
  };
}
