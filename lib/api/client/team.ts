import type { QueryKey } from "@tanstack/react-query";
import type { Vote } from "../../contract/vote.ts";
import type { Disagreement, Disagreements, Exclusion, Reviewers } from "../schemas/reviewers.ts";
import type { Defaults, SetupChange, SetupView } from "../schemas/setup.ts";
import { refetching, type Mutation } from "./accounts.ts";
import { withImagesShown } from "./images.ts";
import { getQuery, type Query } from "./query.ts";
import { request, withQuery } from "./transport.ts";

export type { Disagreement, Reviewers } from "../schemas/reviewers.ts";
export type { Defaults, Setup, SetupChange, SetupView } from "../schemas/setup.ts";

function keyIn(batch: string | undefined, ...rest: unknown[]): QueryKey {
  return batch ? ["batch", batch, ...rest] : ["batches", ...rest];
}

export const defaultsQuery: Query<Defaults> = getQuery(["defaults"], "/defaults");

/** An empty folder stands for the server. */
export function defaultsMutation(folder: string): Mutation<unknown, SetupChange> {
  return {
    mutationFn: (change) => request("/defaults", { method: "PATCH", body: { folder, ...change } }),
    ...refetching(["defaults"]),
  };
}

export function setupQuery(batch: string): Query<SetupView> {
  return getQuery(keyIn(batch, "setup"), `/batches/${batch}/setup`);
}

export function setupMutation(batch: string): Mutation<unknown, SetupChange> {
  return {
    mutationFn: (body) => request(`/batches/${batch}/setup`, { method: "PATCH", body }),
    ...refetching(keyIn(batch)),
  };
}

/** It reads every vote, so it is asked again now and then, and not at each one. */
export function reviewersQuery(batch?: string): Query<Reviewers> {
  return { ...getQuery(["reviewers", batch], withQuery("/reviewers", { batch })), refetchInterval: 15_000 };
}

export const exclusionMutation: Mutation<Exclusion, { id: string; excluded: boolean }> = {
  mutationFn: ({ id, excluded }) => request(`/people/${id}/exclusion`, { method: excluded ? "PUT" : "DELETE" }),
  ...refetching(["reviewers"], ["people"]),
};

export function disagreementsQuery(batch: string | undefined, settled: boolean): Query<Disagreements> {
  return getQuery(keyIn(batch, "disagreements", settled), withQuery("/disagreements", { batch, settled }));
}

export function disagreementMutation({ batch, kind, images }: Disagreement): Mutation<unknown, Vote> {
  const hashes = images.map(({ sha256 }) => sha256);
  const path = `/batches/${batch.id}/${kind}s/${hashes.join("/")}/ruling`;
  return {
    mutationFn: (body) => withImagesShown(batch.id, hashes, () => request(path, { method: "PUT", body })),
    ...refetching(keyIn(batch.id), ["batches"]),
  };
}
