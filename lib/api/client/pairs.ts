import type { UseMutationOptions } from "@tanstack/react-query";
import type { LeadRuling, PairHistory } from "../schemas/pair.ts";
import { invalidateBatch } from "./batches.ts";
import { withImagesShown } from "./images.ts";
import { getQuery, type Query } from "./query.ts";
import { request } from "./transport.ts";

export type { HistoryRow, LeadRuling, PairHistory } from "../schemas/pair.ts";

export function pairQuery(batchId: string, left: string, right: string): Query<PairHistory> {
  return getQuery(["batch", batchId, "pair", left, right], `/batches/${batchId}/pairs/${left}/${right}`);
}

/** Rules on two images that are on screen, or with null takes their ruling back. */
export function leadRulingMutation(
  batchId: string,
  left: string,
  right: string,
): UseMutationOptions<unknown, Error, LeadRuling | null> {
  const send = (body: LeadRuling | null): Promise<unknown> =>
    request(`/batches/${batchId}/pairs/${left}/${right}/ruling`, body ? { method: "PUT", body } : { method: "DELETE" });
  return {
    // Two quick answers must arrive in the order given.
    scope: { id: `ruling ${batchId}` },
    mutationFn: (body) => withImagesShown(batchId, [left, right], () => send(body)),
    onSettled: (_data, _error, _body, _result, { client }) => invalidateBatch(client, batchId),
  };
}
