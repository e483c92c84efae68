import type { UseMutationOptions } from "@tanstack/react-query";
import type { LeadRuling, PairHistory } from "../schemas/pair.ts";
import { invalidateBatch } from "./batches.ts";
import { withImagesShown } from "./images.ts";
import { getQuery, type Query } from "./query.ts";
import { request, withQuery } from "./transport.ts";

export type { HistoryRow, LeadRuling, PairHistory } from "../schemas/pair.ts";

export function pairQuery(batchId: string, left: string, right: string): Query<PairHistory> {
  return getQuery(["batch", batchId, "pair", left, right], `/batches/${batchId}/pairs/${left}/${right}`);
}

type TakingBack = { ruling: string | undefined };

/** Rules on two images that are on screen, or takes back the ruling that the page shows. */
export function leadRulingMutation(
  batchId: string,
  left: string,
  right: string,
): UseMutationOptions<unknown, Error, LeadRuling | TakingBack> {
  const path = `/batches/${batchId}/pairs/${left}/${right}/ruling`;
  const send = (body: LeadRuling | TakingBack): Promise<unknown> =>
    "pick" in body ? request(path, { method: "PUT", body }) : request(withQuery(path, body), { method: "DELETE" });
  return {
    // Two quick answers must arrive in the order given.
    scope: { id: `ruling ${batchId}` },
    mutationFn: (body) => withImagesShown(batchId, [left, right], () => send(body)),
    onSettled: (_data, _error, _body, _result, { client }) => invalidateBatch(client, batchId),
  };
}
