import type { UseMutationOptions } from "@tanstack/react-query";
import type { Blocker, SignedOff, SignoffPreview, SignoffRequest } from "../schemas/signoff.ts";
import { invalidateBatch } from "./batches.ts";
import { getQuery, type Query } from "./query.ts";
import { ApiError, request } from "./transport.ts";

export type { Blocker, Change, SignedOff, SignoffPreview, SignoffRequest } from "../schemas/signoff.ts";

export function signoffQuery(batchId: string): Query<SignoffPreview> {
  return getQuery(["batch", batchId, "signoff"], `/batches/${batchId}/signoff`);
}

export function signoffMutation(batchId: string): UseMutationOptions<SignedOff, Error, SignoffRequest> {
  return {
    mutationFn: (body) => request(`/batches/${batchId}/signoff`, { method: "POST", body }),
    // After a refusal too: the lead must see the state that caused it.
    onSettled: (_data, _error, _body, _result, { client }) => invalidateBatch(client, batchId),
  };
}

export function reopenMutation(batchId: string): UseMutationOptions {
  return {
    mutationFn: () => request(`/batches/${batchId}/reopen`, { method: "POST", body: {} }),
    onSettled: (_data, _error, _body, _result, { client }) => invalidateBatch(client, batchId),
  };
}

/** Why a sign-off was refused, a line each. */
export function refusalReasons(error: Error): string[] {
  const reasons = error instanceof ApiError ? (error.details.reasons as Blocker[] | undefined) : undefined;
  return reasons?.map(({ message }) => message) ?? [error.message];
}
