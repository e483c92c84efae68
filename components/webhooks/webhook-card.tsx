import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Refusal } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { count, formatTime } from "@/components/ui/wording";
import {
  deliveriesQuery,
  removeWebhookMutation,
  sendMutation,
  type Delivery,
  type Webhook,
} from "@/lib/api/client/webhooks";
import { WEBHOOK_EVENTS, WEBHOOK_TYPES, type WebhookType } from "@/lib/contract/webhook-types";

const STATES = {
  arrived: { tone: "good", children: "Arrived" },
  waiting: { tone: "warn", children: "Waiting" },
  failed: { tone: "bad", children: "Given up" },
} as const;

function subjectOf({ events }: Delivery): string {
  const { type, batch } = events[0]!;
  if (events.length > 1) return `${count(events.length, "event")} in one message`;
  return batch === null ? "Test" : `${WEBHOOK_EVENTS[type as WebhookType]}: ${batch}`;
}

function detailsOf({ createdAt, attempts, answer, state, nextAt }: Delivery): string {
  const next = state === "waiting" && answer !== null && nextAt && `next try ${formatTime(nextAt)}`;
  return [formatTime(createdAt), attempts > 1 && count(attempts, "try", "tries"), answer && `answer: ${answer}`, next]
    .filter(Boolean)
    .join(" · ");
}

/** A webhook, and what became of its latest messages. */
export function WebhookCard({ webhook: { id, url, events, folder, format } }: { webhook: Webhook }): ReactNode {
  const remove = useMutation(removeWebhookMutation);
  const send = useMutation(sendMutation(id));
  const query = useQuery({ ...deliveriesQuery(id), enabled: remove.isIdle || remove.isError });
  // The rest of the address may be a secret, as Slack's is.
  const { host } = new URL(url);
  const wanted =
    events.length === WEBHOOK_TYPES.length ? "Every event" : events.map((type) => WEBHOOK_EVENTS[type]).join(", ");
  return (
    <Card role="group" aria-label={host}>
      <div className="flex flex-wrap items-center gap-2 p-4">
        <div className="mr-auto min-w-0">
          <h3 className="font-semibold wrap-anywhere">{host}</h3>
          <p className="text-sm wrap-anywhere text-muted">
            {wanted} · {folder ? `under ${folder}` : "all batches"} · for {format === "slack" ? "Slack" : "a program"}
          </p>
        </div>
        <ConfirmButton
          action="Remove"
          target={host}
          consequence="Messages that have not arrived yet are dropped."
          onConfirm={() => remove.mutate(id)}
        />
        <Button disabled={send.isPending} onClick={() => send.mutate(null)}>
          Send a test
        </Button>
      </div>
      <Refusal error={send.error ?? remove.error} className="mx-4 mb-4" />
      <Loaded query={query}>
        {({ deliveries }) => (
          <ul aria-label="Messages" className="max-h-96 overflow-y-auto text-sm">
            {deliveries.length === 0 && <li className="border-t px-4 py-3 text-muted">Nothing has been sent yet.</li>}
            {deliveries.map((delivery) => (
              <li key={delivery.id} className="flex items-center gap-3 border-t px-4 py-2">
                <div className="min-w-0 flex-1 wrap-anywhere">
                  <p className="font-medium">{subjectOf(delivery)}</p>
                  <p className="text-xs text-muted">{detailsOf(delivery)}</p>
                </div>
                <Badge {...STATES[delivery.state]} />
                <Button variant="ghost" size="sm" disabled={send.isPending} onClick={() => send.mutate(delivery.id)}>
                  {delivery.state === "arrived" ? "Send again" : "Try now"}
                </Button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
