import type { FetchQueryOptions } from "@tanstack/react-query";
import type { Vote } from "../../contract/vote.ts";
import type { Acknowledgement, Deal, DealRequest, Task } from "../schemas/task.ts";
import { request } from "./transport.ts";

export type { Remarks, Vote } from "../../contract/vote.ts";
export type { Deal, Task } from "../schemas/task.ts";

/** Something that a reviewer did to a task. `seq` rises, so that the server can tell a late retry from a new act. */
export type Act = { task: Task; seq: number } & (
  | { kind: "vote"; vote: Vote; insist?: boolean; basedOn?: number }
  | { kind: "undo" }
  | { kind: "skip" }
  | { kind: "unskip" }
);

/** Narrows the queue across batches, as the list's filter does, or to one study. */
export type QueueFilter = Pick<DealRequest, "path" | "from" | "to" | "study">;

const ACT_TIMEOUT_MS = 15_000;

/** Deals from one batch, or with null from all. Its key is not the batch's: no event may swap the task on screen. */
export function dealQuery(batchId: string | null, body: DealRequest): FetchQueryOptions<Deal> {
  const path = batchId === null ? "/tasks" : `/batches/${batchId}/tasks`;
  return { queryKey: ["deal", batchId, body], queryFn: () => request(path, { method: "POST", body }), retry: false };
}

export function sendAct(act: Act): Promise<Pick<Acknowledgement, "overridden">> {
  const path = `/tasks/${act.task.id}`;
  const signal = AbortSignal.timeout(ACT_TIMEOUT_MS);
  if (act.kind === "skip") return request(`${path}/skip`, { method: "POST", body: {}, signal });
  if (act.kind === "unskip") return request(`${path}/skip`, { method: "DELETE", signal });
  if (act.kind === "undo") return request(`${path}/vote?seq=${act.seq}`, { method: "DELETE", signal });
  const { vote, seq, insist, basedOn } = act;
  return request(`${path}/vote`, { method: "POST", body: { ...vote, seq, insist, basedOn }, signal });
}
