import { keepPreviousData, type UseMutationOptions } from "@tanstack/react-query";
import { API_ROOT } from "../../contract/api-root.ts";
import type {
  Blocker,
  ContactSheet,
  SignedOff,
  SignoffPreview,
  SignoffRequest,
  SignoffSettings,
} from "../schemas/signoff.ts";
import type { Draft, DraftRequest } from "../schemas/signoff.ts";
import { editKey, invalidateBatch } from "./batches.ts";
import { getQuery, type Query } from "./query.ts";
import { ApiError, request, withQuery } from "./transport.ts";

export type { Blocker, Change, Contact, DraftRequest, SignoffPreview, SignoffRequest } from "../schemas/signoff.ts";

/** With the gate for the images in `chosen`, by hash; with none, for the goal's leaders. */
export function signoffQuery(batchId: string, chosen: readonly string[]): Query<SignoffPreview> {
  const path = withQuery(`/batches/${batchId}/signoff`, { images: chosen.join() });
  return {
    ...getQuery<SignoffPreview>(["batch", batchId, "signoff", chosen], path),
    placeholderData: keepPreviousData,
    // The first subject shown is the one that the lead is held to, so it must not come from an earlier visit.
    gcTime: 0,
  };
}

/** What a pipeline would get of sending the batch back like this. */
export function draftQuery(batchId: string, body: DraftRequest): Query<Draft> {
  return {
    queryKey: ["batch", batchId, "signoff-draft", body],
    queryFn: ({ signal }) => request(`/batches/${batchId}/signoff/draft`, { method: "POST", body, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  };
}

export function contactSheetQuery(offset: number, limit: number): Query<ContactSheet> {
  const path = `/contact-sheet?offset=${offset}&limit=${limit}`;
  return { ...getQuery<ContactSheet>(["batches", "contact-sheet", offset, limit], path), gcTime: 0 };
}

export function judgementUrl(batchId: string): string {
  return `${API_ROOT}/batches/${batchId}/judgement`;
}

export const signoffSettingsQuery = getQuery<SignoffSettings>(["signoff-settings"], "/signoff-settings");

export const signoffSettingsMutation: UseMutationOptions<SignoffSettings, Error, Partial<SignoffSettings>> = {
  mutationFn: (body) => request("/signoff-settings", { method: "PATCH", body }),
  onSuccess: (settings, _body, _result, { client }) => client.setQueryData(signoffSettingsQuery.queryKey, settings),
};

export function signoffMutation(batchId: string): UseMutationOptions<SignedOff, Error, SignoffRequest> {
  return {
    mutationFn: (body) => request(`/batches/${batchId}/signoff`, { method: "POST", body, keepalive: true }),
    // After a refusal too: the lead must see the state that caused it.
    onSettled: (_data, _error, _body, _result, { client }) => invalidateBatch(client, batchId),
  };
}

export function reopenMutation(batchId: string): UseMutationOptions {
  return {
    mutationKey: editKey(batchId),
    mutationFn: () => request(`/batches/${batchId}/reopen`, { method: "POST", body: {} }),
    onSettled: (_data, _error, _body, _result, { client }) => invalidateBatch(client, batchId),
  };
}

/** Why a sign-off was refused, a line each. */
export function refusalReasons(error: Error): string[] {
  const reasons = error instanceof ApiError ? (error.details.reasons as Blocker[] | undefined) : undefined;
  return reasons?.map(({ message }) => message) ?? [error.message];
}
